package io.github.gdsspring.samples.serve;

import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.SampleException;
import io.github.gdsspring.samples.support.Stage;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.env.Environment;
import org.springframework.util.Assert;

/** The command: starts the web server and the schedules, and stays until the application is stopped. */
final class ServeSample implements Sample {

    private static final String LOOPBACK = "127.0.0.1";

    private final CountDownLatch stopped = new CountDownLatch(1);

    record Listener(@DefaultValue("8080") int port) {

        Listener {
            Assert.isTrue(port >= 0 && port <= 65_535, "--port must be from 0 to 65535.");
        }
    }

    @Override
    public String name() {
        return "serve";
    }

    @Override
    public String description() {
        return "runs the schedules, with an HTTP API and a page on loopback";
    }

    @Override
    public List<Option> options() {
        return List.of(new Option("port", "8080", "the HTTP port; 0 takes a free one (default: 8080)"));
    }

    @Override
    public void customize(SpringApplication application) {
        application.setWebApplicationType(WebApplicationType.SERVLET);
        application.setDefaultProperties(Map.of(
                "server.address",
                LOOPBACK,
                "server.port",
                "${samples.serve.port:8080}",
                "spring.mvc.problemdetails.enabled",
                true,
                // One thread for each job, so that a long one delays no other.
                "spring.task.scheduling.pool.size",
                4));
        application.addInitializers(context -> requireLoopback(context.getEnvironment()));
        application.addListeners(new OnClose(stopped));
    }

    @Override
    public Run prepare(Options options) {
        options.bind(Listener.class);
        return this::serve;
    }

    private void serve(Stage stage) {
        String port = stage.bean(Environment.class).getRequiredProperty("local.server.port");
        stage.print("Serving on http://%s:%s/ and running the schedules. Ctrl-C stops.", LOOPBACK, port);
        try {
            stopped.await();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
        }
    }

    private static void requireLoopback(Environment environment) {
        if (!LOOPBACK.equals(environment.getProperty("server.address"))) {
            throw new SampleException(
                    "serve has no login, so it listens on %s only. Unset server.address.".formatted(LOOPBACK));
        }
    }

    private record OnClose(CountDownLatch stopped) implements ApplicationListener<ContextClosedEvent> {

        @Override
        public void onApplicationEvent(ContextClosedEvent event) {
            stopped.countDown();
        }
    }
}
