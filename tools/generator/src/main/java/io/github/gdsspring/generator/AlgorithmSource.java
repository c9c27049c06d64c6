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
        members.add(
                name + "(AlgorithmSpec spec, Settings settings) {\n    super(spec, settings, " + name + "::new);\n}\n");
        StepSource steps = new StepSource(name, false, true, algorithm::calendarOnly);
        algorithm.optional().forEach(option -> members.addAll(steps.of(option)));
        members.addAll(ResultSource.members(algorithm.results(), algorithm::calendarOnly));
        List<String> interfaces = ResultSource.interfaces(name, algorithm.entry(), algorithm.results());
        String doc = algorithm.doc() + " Runs {@code " + algorithm.procedure() + "}.";
        return Java.type(
                Java.javadoc(doc, List.of("@see Algorithms#" + algorithm.name()))
                        + algorithm.annotations()
                        + "public final class " + name + " extends AbstractAlgorithm<" + name + ">\n"
                        + "        implements " + String.join(",\n                ", interfaces),
                members);
    }

    private static String definition(Algorithm algorithm) {
        List<String> rules =
                algorithm.options().values().stream().map(Option::rule).toList();
        List<String> inputs = algorithm.options().values().stream()
                .filter(option -> !option.entry().holds().isEmpty())
                .map(option -> '"' + option.name() + "\", AlgorithmSpec.Input."
                        + option.entry().holds())
                .toList();
        String standIn = algorithm.entry().standIn();
        List<String> arguments = List.of(
                '"' + algorithm.procedure() + '"',
                ResultSource.streamColumns(algorithm.results()),
                ResultSource.traits(algorithm.entry().traits()),
                "List.of" + Java.brackets(rules),
                "Map.of(" + String.join(", ", inputs) + ")",
                standIn.isEmpty() ? "null" : '"' + standIn + '"');
        return "static final Definition DEFINITION = Definition.of" + Java.brackets(arguments) + ";\n";
    }
}
