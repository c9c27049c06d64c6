package io.github.gdsspring.generator;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The manual's page that lists the algorithms. */
final class Reference {

    private static final String INTRODUCTION = """
            # Algorithm reference

            <!-- Generated from gds-spring-core/src/main/spec. CONTRIBUTING.md says how to regenerate it. -->

            `Algorithms` has a factory for each algorithm below. What is marked † is on the Calendar line only (GDS 2.26), and
            is annotated `@CalendarOnly`; the rest is on LTS (GDS 2.13) too. Alpha and beta algorithms are annotated `@Preview`.

            | Line | Algorithms | Modes |
            |---|---|---|
            | LTS | %d | %d |
            | Calendar | %d | %d |

            The factory's arguments are the required settings. Each other option is a step of the same name; its Javadoc gives
            the meaning, range and default. All algorithms also have `nodeLabels`, `relationshipTypes`, `concurrency`,
            `logProgress`, `reproducible()` and `option(key, value)`, and those that write have `writeConcurrency`.
            `Algorithms.named("gds.x", options)` runs an algorithm that is not listed. The counts include GraphSAGE,
            which is under [Trained models](#trained-models).

            Columns are those of the stream mode, which your own records can name; ready-made rows have those of both lines.
            *Stores* is what mutate and write add: a node property,
            relationships with one property that you name, or paths, which are relationships whose properties GDS names.
            """;

    /** These come from a model and not from a factory, so they are written by hand. ConformanceTest holds them too. */
    private static final String MODELS = """

            ## Trained models

            `graph.train(pipeline)` gives a model, whose `predict` gives the algorithm. See [Pipelines and models](pipelines.md).

            | Factory in `Pipeline` | Procedure | Modes | Stores | Columns | Notes |
            |---|---|---|---|---|---|
            | `graphSage(featureProperties)` | `gds.beta.graphSage` | stream, mutate, write | property | nodeId, embedding | beta |
            | `linkPrediction(targetRelationshipType)` | `gds.beta.pipeline.linkPrediction.predict` | stream, mutate | relationships | node1, node2, probability | beta; undirected only; not counted |
            | `nodeClassification(targetProperty)` | `gds.beta.pipeline.nodeClassification.predict` | stream, mutate, write | property | nodeId, predictedClass, predictedProbabilities | beta; not counted |
            | `nodeRegression(targetProperty)` | `gds.alpha.pipeline.nodeRegression.predict` | stream, mutate | property | nodeId, predictedValue | alpha; not counted |
            """;

    private static final int GRAPH_SAGE_MODES = 3;

    private static final Map<String, String> NOTES = Map.of(
            "NEEDS_UNDIRECTED", "undirected only",
            "NEEDS_DIRECTED", "directed only",
            "NEEDS_NO_CYCLE", "refuses cycles",
            "ALLOWS_NEGATIVE_WEIGHTS", "takes negative weights",
            "WEIGHTS_ARE_DISTANCES", "weights must be distances",
            "SUFFIXES_PROPERTIES", "stores two properties, which end in the name given");

    private Reference() {}

    static String of(List<Algorithm> algorithms) {
        List<Algorithm> onLts = algorithms.stream()
                .filter(algorithm -> !algorithm.calendarOnly())
                .toList();
        long ltsModes = onLts.stream()
                .flatMap(algorithm -> algorithm.entry().modes().stream().filter(mode -> !algorithm.calendarOnly(mode)))
                .count();
        int modes = algorithms.stream()
                .mapToInt(algorithm -> algorithm.results().size())
                .sum();
        StringBuilder page = new StringBuilder(INTRODUCTION.formatted(
                onLts.size() + 1, ltsModes + GRAPH_SAGE_MODES, algorithms.size() + 1, modes + GRAPH_SAGE_MODES));
        algorithms.stream()
                .collect(Collectors.groupingBy(Algorithm::family, LinkedHashMap::new, Collectors.toList()))
                .forEach((family, members) -> page.append("\n## ")
                        .append(family)
                        .append("\n\n| Factory | Procedure | Modes | Stores | Columns | Options | Notes |\n")
                        .append("|---|---|---|---|---|---|---|\n")
                        .append(Java.join(members, Reference::row, "")));
        return page.append(MODELS).toString();
    }

    private static String row(Algorithm algorithm) {
        SpecFile.AlgorithmEntry entry = algorithm.entry();
        List<Column> columns = algorithm.results().stream()
                .filter(result -> result.mode() == Mode.STREAM)
                .flatMap(result -> result.columns().stream())
                .toList();
        List<Option> options = algorithm.optional().stream()
                .filter(option -> !option.name().equals("writeConcurrency"))
                .toList();
        List<String> cells = List.of(
                "`" + algorithm.name() + "(" + String.join(", ", entry.required()) + ")`" + mark(algorithm, "all"),
                "`" + algorithm.procedure() + "`",
                Java.join(entry.modes(), mode -> mode + mark(algorithm, mode), ", "),
                entry.stores(),
                Java.join(columns, column -> column.name() + mark(algorithm, column.name()), ", "),
                Java.join(options, option -> option.name() + mark(algorithm, option.name()), ", "),
                String.join("; ", notes(algorithm)));
        return "| " + String.join(" | ", cells) + " |\n";
    }

    private static List<String> notes(Algorithm algorithm) {
        List<String> notes = new ArrayList<>();
        if (!algorithm.entry().tier().isEmpty()) {
            notes.add(algorithm.entry().tier());
        }
        algorithm.entry().traits().stream().filter(NOTES::containsKey).forEach(trait -> notes.add(NOTES.get(trait)));
        if (algorithm.calendarOnly("weightedNodes")) {
            notes.add("a weight for each source node†");
        }
        return notes;
    }

    private static String mark(Algorithm algorithm, String part) {
        return algorithm.calendarOnly(part) ? "†" : "";
    }
}
