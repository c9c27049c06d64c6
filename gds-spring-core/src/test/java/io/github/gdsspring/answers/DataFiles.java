package io.github.gdsspring.answers;

import io.github.gdsspring.testserver.SharedData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/** Reads the data sets, skipping the calling test where they are absent. */
final class DataFiles {

    private DataFiles() {}

    /** Returns the lines of a file of numbers that spaces separate. */
    static List<List<String>> table(String name) {
        return lines(name).stream()
                .filter(line -> !line.isBlank())
                .map(line -> List.of(line.strip().split("\\s+")))
                .toList();
    }

    /** Returns the lines after the header. A quoted comma splits its field, so count from the nearer end. */
    static List<List<String>> csv(String name) {
        return lines(name).stream()
                .skip(1)
                .map(line -> List.of(line.split(",", -1)))
                .toList();
    }

    private static List<String> lines(String name) {
        try {
            return Files.readAllLines(SharedData.path(name));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
