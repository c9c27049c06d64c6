package io.github.gdsspring.samples.serve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.Stage;
import io.github.gdsspring.samples.support.Terminal;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.context.event.ContextRefreshedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** Runs each sample's command once on the embedded server, so that there are results to serve. */
@Component
final class GeneratedData {

    private final List<Sample> samples;
    private final BeanFactory beans;
    private final Terminal terminal;

    GeneratedData(List<Sample> samples, BeanFactory beans, Terminal terminal) {
        this.samples = samples;
        this.beans = beans;
        this.terminal = terminal;
    }

    /** The schedules start on the same event. This comes first, so that none of them holds a lock that it needs. */
    @EventListener
    @Order(Ordered.HIGHEST_PRECEDENCE)
    void onStart(ContextRefreshedEvent event) {
        loadIfEmbedded(event.getApplicationContext().getEnvironment());
    }

    void loadIfEmbedded(Environment environment) {
        if (!environment.getProperty(Options.EMBEDDED, Boolean.class, false)) {
            return;
        }
        var nowhere = new PrintStream(OutputStream.nullOutputStream(), false, UTF_8);
        Stage quiet = new Stage(beans, new Terminal(nowhere, nowhere, false));
        for (Sample sample : samples) {
            terminal.print("Loading and running %s.", sample.name());
            sample.prepare(new Options(sample.name(), environment)).on(quiet);
        }
    }
}
