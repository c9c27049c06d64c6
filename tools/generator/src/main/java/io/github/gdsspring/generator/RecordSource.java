package io.github.gdsspring.generator;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The records of rows and summaries. */
final class RecordSource {

    private RecordSource() {}

    static String of(Result result, String modifiers) {
        String doc = result.mode() == Mode.STREAM
                ? "A row of the stream mode."
                : "What the " + result.mode() + " mode reports.";
        List<String> tags = result.columns().stream()
                .map(column -> "@param " + column.component() + " " + column.doc())
                .toList();
        return Java.javadoc(doc, tags) + modifiers + "record " + result.mode().recordName
                + Java.brackets(
                        result.columns().stream().map(Column::declaration).toList()) + " {}\n";
    }

    /**
     * Returns the interfaces that declare shared records, by name. Algorithms inherit the records, so
     * {@code PageRank.Row} and {@code Degree.Row} are two names of one type.
     */
    static Map<String, String> sharedTypes(List<Algorithm> algorithms) {
        return algorithms.stream()
                .flatMap(algorithm -> algorithm.results().stream())
                .filter(Result::shared)
                .distinct()
                .sorted(Comparator.comparing(Result::mode))
                .collect(Collectors.groupingBy(
                        Result::owner, Collectors.collectingAndThen(Collectors.toList(), RecordSource::owner)));
    }

    private static String owner(List<Result> results) {
        Result first = results.get(0);
        return Java.type(
                Java.javadoc(first.ownerDoc(), List.of()) + "public interface " + first.owner(),
                results.stream().map(result -> of(result, "")).toList());
    }
}
