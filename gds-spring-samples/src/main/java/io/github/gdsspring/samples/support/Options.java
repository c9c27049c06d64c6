package io.github.gdsspring.samples.support;

import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.Environment;

/** The options of a sample, from the command line or any other source of Spring properties. */
public final class Options {

    /** The property that starts the embedded server. */
    public static final String EMBEDDED = "analytics.gds.embedded.enabled";

    private final String prefix;
    private final Environment environment;

    public Options(String sample, Environment environment) {
        this.prefix = prefix(sample);
        this.environment = environment;
    }

    /** Returns the prefix of a sample's properties. */
    public static String prefix(String sample) {
        return "samples." + sample;
    }

    public Optional<String> text(String option) {
        return Optional.ofNullable(environment.getProperty(prefix + "." + option));
    }

    public Optional<Path> path(String option) {
        return text(option).map(Path::of);
    }

    /** Binds the sample's configuration properties, so that a bad value is refused before anything starts. */
    public <T> T bind(Class<T> type) {
        return Binder.get(environment).bindOrCreate(prefix, type);
    }

    /**
     * Returns the data to load: that of {@code --data}, or else generated data if the server is the embedded one. It is
     * empty for the user's own server, where the job then runs on what is there.
     */
    public <T> Optional<T> data(Function<Path, T> reader, Supplier<T> generator) {
        boolean embedded = environment.getProperty(EMBEDDED, Boolean.class, false);
        return path("data").map(reader).or(() -> embedded ? Optional.of(generator.get()) : Optional.empty());
    }
}
