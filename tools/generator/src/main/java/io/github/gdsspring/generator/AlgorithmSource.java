package io.github.gdsspring.generator;

import java.util.ArrayList;
import java.util.List;

/** The class of one algorithm. */
final class AlgorithmSource {

    private AlgorithmSource() {}

    static String of(Algorithm algorithm) {
        String name = algorithm.className();
        List<String> members = new ArrayList<>();
        members.add(definition(algorithm));
        members.add(name + "(Settings settings) {\n    super(settings);\n}\n");
        algorithm.optional().forEach(option -> members.addAll(steps(algorithm, option)));
        List<String> interfaces = new ArrayList<>();
        for (Result result : algorithm.results()) {
            Mode mode = result.mode();
            interfaces.add(mode.interfaceName(algorithm.entry().stores()) + "<" + result.typeName(algorithm) + ">");
            members.add(Java.method(
                    (algorithm.calendarOnly(mode.toString()) ? "@CalendarOnly\n" : "") + "@Override\npublic Class<"
                            + mode.recordName + "> " + mode.accessor + "()",
                    mode.recordName + ".class"));
        }
        interfaces.addAll(algorithm.entry().shares());
        members.add(Java.method("@Override\n" + name + " copy(Settings changed)", "new " + name + "(changed)"));
        algorithm.results().stream().filter(result -> !result.shared()).forEach(result -> {
            members.add(RecordSource.of(result.without(algorithm::calendarOnly), "public "));
        });
        String doc = algorithm.doc() + " Runs {@code " + algorithm.procedure() + "}.";
        return Java.type(
                Java.javadoc(doc, List.of("@see Algorithms#" + algorithm.name()))
                        + algorithm.annotations()
                        + "public final class " + name + " extends AbstractAlgorithm<" + name + ">\n"
                        + "        implements " + String.join(",\n                ", interfaces),
                members);
    }

    private static String definition(Algorithm algorithm) {
        List<String> columns = algorithm.results().stream()
                .filter(result -> result.mode() == Mode.STREAM)
                .flatMap(result -> result.columns().stream())
                .map(column -> "Column.of(\"" + column.name() + "\", Kind." + column.kind()
                        + Java.join(column.roles(), role -> ", Role." + role, "") + ")")
                .toList();
        List<String> arguments = List.of(
                '"' + algorithm.procedure() + '"',
                "List.of" + Java.brackets(columns),
                "Set.of(" + Java.join(algorithm.entry().traits(), trait -> "Trait." + trait, ", ") + ")",
                "List.of"
                        + Java.brackets(algorithm.options().values().stream()
                                .map(Option::rule)
                                .toList()));
        return "static final Definition DEFINITION = Definition.of" + Java.brackets(arguments) + ";\n";
    }

    private static List<String> steps(Algorithm algorithm, Option option) {
        String name = option.name();
        if (!option.fields().isEmpty()) {
            String parameters = Java.join(
                    option.fields(), field -> field.types().get(0).javaTypes().get(0) + " " + field.name(), ", ");
            String entries = Java.join(option.fields(), field -> '"' + field.name() + "\", " + field.name(), ", ");
            return List.of(step(algorithm, option, name, parameters, "Map.of(" + entries + ")"));
        }
        return option.types().stream()
                .flatMap(type -> type.javaTypes().stream()
                        .map(javaType -> step(algorithm, option, type.name(), javaType + " " + name, name)))
                .toList();
    }

    private static String step(Algorithm algorithm, Option option, String type, String parameters, String value) {
        String defaultValue = option.entry().defaultValue();
        List<String> modes = option.entry().modes();
        String doc = "Sets " + option.phrase() + "."
                + (defaultValue.isEmpty() ? "" : " The default is " + defaultValue + ".")
                + (modes.isEmpty() ? "" : " For " + String.join(" and ", modes) + " only.");
        List<String> tags = option.fields().stream()
                .map(field -> "@param " + field.name() + " " + field.phrase())
                .toList();
        boolean calendarOnly = algorithm.calendarOnly(option.name()) || algorithm.calendarOnly(type);
        return Java.method(
                Java.javadoc(doc, tags) + (calendarOnly ? "@CalendarOnly\n" : "") + "@CheckReturnValue\npublic "
                        + algorithm.className() + " " + option.name() + "(" + parameters + ")",
                "option(\"" + option.name() + "\", " + value + ")");
    }
}
