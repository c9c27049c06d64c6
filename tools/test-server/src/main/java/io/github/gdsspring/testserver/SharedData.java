package io.github.gdsspring.testserver;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** Data sets that are kept beside the repository, not in it. */
public final class SharedData {

    private SharedData() {}

    /** Returns a file or folder such as {@code karate/ties.csv}, or skips the calling test where it is absent. */
    public static Path path(String name) {
        Path path = Path.of(System.getProperty("gds.test.root", "."), "..", "shared", "data", name)
                .toAbsolutePath()
                .normalize();
        Assumptions.assumeTrue(Files.exists(path), () -> "The data set " + path + " is absent");
        return path;
    }
}
