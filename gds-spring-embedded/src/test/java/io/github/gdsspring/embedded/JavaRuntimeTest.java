package io.github.gdsspring.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaRuntimeTest {

    @TempDir
    Path home;

    @Test
    void prefersTheRunningJavaWhenItIsNewEnough() throws IOException {
        assertThat(JavaRuntime.executable(ServerLine.CALENDAR, 21, home))
                .isEqualTo(Path.of(System.getProperty("java.home"), "bin", "java"));
    }

    @Test
    void otherwiseTakesTheGivenOne() throws IOException {
        Files.writeString(home.resolve("release"), "IMPLEMENTOR=\"Any\"\nJAVA_VERSION=\"21.0.4\"\n");

        assertThat(JavaRuntime.executable(ServerLine.CALENDAR, 17, home)).isEqualTo(home.resolve("bin/java"));
    }

    @Test
    void saysWhyNoJavaFits() throws IOException {
        assertRefused(null, "this is Java 17");
        assertRefused(home, "no Java installation");
        Files.writeString(home.resolve("release"), "JAVA_VERSION=\"1.8.0_402\"\n");
        assertRefused(home, "is Java 8");
    }

    private static void assertRefused(Path javaHome, String reason) {
        assertThatExceptionOfType(EmbeddedNeo4jException.class)
                .isThrownBy(() -> JavaRuntime.executable(ServerLine.CALENDAR, 17, javaHome))
                .withMessageContainingAll("Java 21", reason, "java-home");
    }
}
