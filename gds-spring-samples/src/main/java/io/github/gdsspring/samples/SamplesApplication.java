package io.github.gdsspring.samples;

import io.github.gdsspring.samples.support.Importer;
import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.SampleException;
import io.github.gdsspring.samples.support.Stage;
import io.github.gdsspring.samples.support.Terminal;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import net.javacrumbs.shedlock.spring.annotation.EnableSchedulerLock;
import org.neo4j.driver.Driver;
import org.neo4j.driver.exceptions.Neo4jException;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.ansi.AnsiOutput;
import org.springframework.boot.ansi.AnsiStyle;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;
import org.springframework.util.StringUtils;

/** Runs one sample, with the beans of its package. Scheduling is not enabled, so a job runs only when it is called. */
@SpringBootApplication(scanBasePackageClasses = Importer.class, proxyBeanMethods = false)
@EnableSchedulerLock(defaultLockAtMostFor = "10m")
public class SamplesApplication {

    public static void main(String[] args) {
        System.exit(run(System.out, System.err, args));
    }

    /** Runs a command and returns its exit status. */
    public static int run(PrintStream out, PrintStream err, String... args) {
        // Boot emits escape codes only when it is attached to a terminal.
        Terminal terminal =
                new Terminal(out, err, !AnsiOutput.encode(AnsiStyle.BOLD).isEmpty());
        try {
            CommandLine command = CommandLine.parse(args);
            if (command.wantsHelp()) {
                command.help().lines().forEach(line -> terminal.print("%s", line));
            } else {
                run(command, terminal);
            }
            return 0;
        } catch (RuntimeException failure) {
            terminal.fail(Failures.describe(failure));
            if (List.of(args).contains("--debug")) {
                failure.printStackTrace(err);
            }
            return 1;
        }
    }

    private static void run(CommandLine command, Terminal terminal) {
        Sample sample = command.sample();
        AtomicReference<Sample.Run> prepared = new AtomicReference<>();
        SpringApplication application = new SpringApplication(SamplesApplication.class);
        application.setSources(Set.of(sample.getClass().getPackageName()));
        application.setWebApplicationType(WebApplicationType.NONE);
        // Initializers see every property source, and run before any bean, so a bad file starts no server.
        application.addInitializers(context -> {
            embedUnlessConnected(context.getEnvironment());
            prepared.set(sample.prepare(new Options(sample.name(), context.getEnvironment())));
            context.getBeanFactory().registerSingleton("terminal", terminal);
        });
        sample.customize(application);
        try (ConfigurableApplicationContext context = application.run(command.properties())) {
            if (application.getWebApplicationType() == WebApplicationType.NONE) {
                requireConnection(context.getBean(Driver.class));
            }
            Objects.requireNonNull(prepared.get()).on(new Stage(context, terminal));
        }
    }

    /** A job would retry for half a minute, which suits a schedule but not somebody at a prompt. */
    private static void requireConnection(Driver driver) {
        try {
            driver.verifyConnectivity();
        } catch (Neo4jException failure) {
            throw new SampleException(
                    failure.getMessage() + " Check spring.neo4j.uri and spring.neo4j.authentication.*.");
        }
    }

    private static void embedUnlessConnected(ConfigurableEnvironment environment) {
        if (!StringUtils.hasText(environment.getProperty("spring.neo4j.uri"))) {
            environment.getPropertySources().addLast(new MapPropertySource("embedded", Map.of(Options.EMBEDDED, true)));
        }
    }
}
