package io.github.gdsspring.samples.support;

import java.util.List;
import org.springframework.boot.SpringApplication;

/**
 * The command of a sample. It is found on the class path and needs a constructor without arguments. The components of
 * its package become beans when it runs.
 */
public interface Sample {

    /** Returns the name that selects it. */
    String name();

    /** Returns one line for {@code --help}. */
    String description();

    /** Returns its options. Each sets the property {@code samples.NAME.OPTION}. */
    List<Option> options();

    /** Reads and checks all input. No server has been started or contacted yet. */
    Run prepare(Options options);

    /** Changes the application before it starts. */
    default void customize(SpringApplication application) {}

    /** What a sample does once the application is up. The application stops when it returns. */
    @FunctionalInterface
    interface Run {

        void on(Stage stage);
    }

    /** An option, shown as {@code --name=VALUE meaning}. */
    record Option(String name, String value, String meaning) {}
}
