package io.github.gdsspring.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DataFolderTest {

    @TempDir
    Path data;

    @Test
    void refusesTheOtherLineAndStaysUsable() throws IOException {
        DataFolder.open(data, ServerLine.LTS, "first-password").close();

        assertThatExceptionOfType(EmbeddedNeo4jException.class)
                .isThrownBy(() -> DataFolder.open(data, ServerLine.CALENDAR, "second-password"))
                .withMessageContainingAll(data.toString(), "LTS", "CALENDAR");

        try (DataFolder folder = DataFolder.open(data, ServerLine.LTS, "third-password")) {
            assertThat(folder.possiblePasswords()).containsExactly("first-password");
        }
    }

    @Test
    void leavesSomebodyElsesFolderUntouched() throws IOException {
        Path theirs = Files.createDirectory(data.resolve("databases"));

        assertThatExceptionOfType(EmbeddedNeo4jException.class)
                .isThrownBy(() -> DataFolder.open(data, ServerLine.LTS, "a-password"))
                .withMessageContaining("new or empty");
        assertThat(data.toFile().listFiles()).containsExactly(theirs.toFile());
    }

    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void onlyTheOwnerCanReadThePassword() throws IOException {
        DataFolder.open(data, ServerLine.LTS, "a-password").close();

        assertThat(Files.getPosixFilePermissions(data.resolve("embedded.properties")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
