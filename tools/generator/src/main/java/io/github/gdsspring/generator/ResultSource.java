package io.github.gdsspring.generator;

import io.github.gdsspring.generator.SpecFile.ResultEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What its modes add to the class of an algorithm or a prediction. */
final class ResultSource {

    private ResultSource() {}

    static List<String> interfaces(String className, ResultEntry entry, List<Result> results) {
        Stream<String> modes = results.stream()
                .map(result -> result.mode().interfaceName(entry.stores()) + "<" + result.typeName(className) + ">");
        return Stream.concat(modes, entry.shares().stream()).toList();
    }

    /** Returns each mode's accessor, and the records that the class does not share with others. */
    static List<String> members(List<Result> results, Predicate<String> calendarOnly) {
        List<String> members = new ArrayList<>();
        for (Result result : results) {
            Mode mode = result.mode();
            members.add(Java.method(
                    (calendarOnly.test(mode.toString()) ? "@CalendarOnly\n" : "") + "@Override\npublic Class<"
                            + mode.recordName + "> " + mode.accessor + "()",
                    mode.recordName + ".class"));
        }
        results.stream()
                .filter(result -> !result.shared())
                .forEach(result -> members.add(RecordSource.of(result.without(calendarOnly), "public ")));
        return members;
    }

    /** Returns the expression for the columns of its {@code AlgorithmSpec}. */
    static String streamColumns(List<Result> results) {
        List<String> columns = results.stream()
                .filter(result -> result.mode() == Mode.STREAM)
                .flatMap(result -> result.columns().stream())
                .map(column -> "Column.of(\"" + column.name() + "\", Kind." + column.kind()
                        + Java.join(column.roles(), role -> ", Role." + role, "") + ")")
                .toList();
        return "List.of" + Java.brackets(columns);
    }

    static String traits(List<String> traits) {
        return "Set.of(" + Java.join(traits, trait -> "Trait." + trait, ", ") + ")";
    }
}
