package io.github.gdsspring.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The two classes that list all algorithms. */
final class FactorySource {

    private static final String HEADER = """
            /**
             * The algorithms of GDS, under its names. Settings that an algorithm requires are arguments; the others are steps
             * on the value that is returned.
             *
             * <pre>{@code
             * graph.stream(pageRank().relationshipWeightProperty("amount")).top(10).list(Ranked.class);
             * }</pre>
             *
             * <p>For an algorithm that is not here, use {@link #named(String, Map)}.
             */
            @CheckReturnValue
            public final class Algorithms""";

    private static final String NAMED = """
            /**
             * Any algorithm, by the name of its procedure.
             *
             * @param procedure the name without a mode, such as {@code gds.pageRank}
             * @param options its options, as {@link AbstractAlgorithm#option(String, Object)} takes them
             */
            public static NamedAlgorithm named(String procedure, Map<String, ?> options) {
                return NamedAlgorithm.of(procedure, options);
            }
            """;

    private FactorySource() {}

    static String algorithms(List<Algorithm> algorithms) {
        List<String> members = new ArrayList<>(List.of("private Algorithms() {}\n"));
        for (Algorithm algorithm : algorithms) {
            overloads(algorithm.required()).forEach(parameters -> members.add(factory(algorithm, parameters)));
        }
        members.add(NAMED);
        return Java.type(HEADER, members);
    }

    static String definitions(List<Algorithm> algorithms) {
        List<String> all = algorithms.stream()
                .map(algorithm -> algorithm.className() + ".DEFINITION")
                .toList();
        return Java.type(
                "/** Every algorithm of the spec. */\nfinal class Definitions",
                List.of(
                        "static final List<Definition> ALL = List.of" + Java.brackets(all) + ";\n",
                        "private Definitions() {}\n"));
    }

    /** Returns each list of parameters that takes these options. Only the last may be varargs. */
    private static List<List<String>> overloads(List<Option> options) {
        if (options.isEmpty()) {
            return List.of(List.of());
        }
        Option first = options.get(0);
        List<List<String>> rests = overloads(options.subList(1, options.size()));
        return first.types().stream()
                .flatMap(type -> type.javaTypes().stream())
                .filter(type -> options.size() == 1 || !type.endsWith("..."))
                .flatMap(type -> rests.stream()
                        .map(rest -> Stream.concat(Stream.of(type + " " + first.name()), rest.stream())
                                .toList()))
                .toList();
    }

    private static String factory(Algorithm algorithm, List<String> parameters) {
        String name = algorithm.className();
        List<String> tags = StepSource.parameterTags(algorithm.required());
        return Java.method(
                Java.javadoc(algorithm.doc(), tags) + algorithm.annotations() + "public static " + name + " "
                        + algorithm.name() + "(" + String.join(", ", parameters) + ")",
                "new %1$s(%1$s.DEFINITION.spec(), %1$s.DEFINITION.unset())".formatted(name)
                        + StepSource.chain(algorithm.required()));
    }
}
