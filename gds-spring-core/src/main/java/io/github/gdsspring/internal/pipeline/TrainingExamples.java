package io.github.gdsspring.internal.pipeline;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.run.Pricing;
import io.github.gdsspring.internal.run.Subgraph;
import io.github.gdsspring.internal.store.ValueKind;
import io.github.gdsspring.pipeline.PipelineSpec;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/**
 * The nodes, or pairs of nodes, that a pipeline learns from.
 *
 * @param count the number of nodes or pairs that training and test use
 * @param classes for node classification, the classes in ascending order
 */
record TrainingExamples(long count, List<Long> classes) {

    /** Counts them, and throws if they cannot give a model that means anything. */
    static TrainingExamples of(LoadedGraph graph, PipelineSpec pipeline, Subgraph subgraph) {
        return switch (pipeline.kind()) {
            case LINK_PREDICTION -> ofLinks(graph, pipeline, subgraph);
            case NODE_CLASSIFICATION, NODE_REGRESSION -> ofNodes(graph, pipeline, subgraph);
            case GRAPH_SAGE -> {
                if (subgraph.types().isEmpty() || graph.size().relationshipCount() == 0) {
                    throw new InvalidValuesException(
                            "GraphSAGE learns from relationships, and the graph '%s' has none. Project some."
                                    .formatted(graph.prefix()));
                }
                yield new TrainingExamples(0, List.of());
            }
        };
    }

    private static TrainingExamples ofLinks(LoadedGraph graph, PipelineSpec pipeline, Subgraph subgraph) {
        long links = subgraph.types().isEmpty() ? 0 : graph.queries().countUndirected(pipeline.target());
        long test = (long) (links * split(pipeline, "testFraction", 0.1));
        long train = (long) ((links - test) * split(pipeline, "trainFraction", 0.1));
        requireEnough(
                pipeline,
                links + " '" + pipeline.target() + "' relationships",
                test,
                train,
                "testFraction, trainFraction");
        if (pipeline.split().get("negativeRelationshipType") instanceof String type) {
            List<String> loaded =
                    Subgraph.of(graph, Map.of(Subgraph.TYPES, type)).types();
            long negatives = loaded.isEmpty() ? 0 : graph.queries().countUndirected(type);
            if (negatives == 0) {
                throw new InvalidValuesException(
                        "There are no '%s' relationships to learn the unconnected pairs from. Leave negativeRelationshipType out to have them drawn."
                                .formatted(type));
            }
            return new TrainingExamples(test + train + negatives, List.of());
        }
        return new TrainingExamples(
                (long) ((test + train) * (1 + split(pipeline, "negativeSamplingRatio", 1))), List.of());
    }

    private static TrainingExamples ofNodes(LoadedGraph graph, PipelineSpec pipeline, Subgraph subgraph) {
        boolean classifies = pipeline.kind() == PipelineSpec.Kind.NODE_CLASSIFICATION;
        requireTarget(graph, pipeline.target(), subgraph, classifies);
        Record counted = graph.queries().countValues(pipeline.target(), subgraph.labelFilter(), classifies);
        long nodes = counted.get(0).asLong();
        long test = (long) (nodes * split(pipeline, "testFraction", 0.3));
        requireEnough(pipeline, nodes + " nodes", test, nodes - test, "testFraction");
        List<Long> classes =
                counted.get(1).asList(Value::asLong).stream().sorted().toList();
        if (classes.size() == 1) {
            throw new InvalidValuesException(
                    "Every node has the class %d in '%s', so there is nothing to learn. Train on nodes of several classes."
                            .formatted(classes.get(0), pipeline.target()));
        }
        return new TrainingExamples(nodes, classes);
    }

    private static void requireTarget(LoadedGraph graph, String target, Subgraph subgraph, boolean classifies) {
        for (String label : subgraph.labels()) {
            Map<String, ValueKind> properties = graph.schema().propertiesOf(label);
            ValueKind kind = properties.get(target);
            if (kind == null) {
                throw Spelling.unknown(
                        "The nodes '%s' of the graph have no target '%s'.".formatted(label, target),
                        target,
                        properties.keySet(),
                        "Project it, or leave the label out with targetNodeLabels(...).");
            }
            long missing = graph.invalidNodeValues(label, target).missing();
            if (missing > 0) {
                throw new InvalidValuesException(
                        "The target '%s' is missing on %d '%s' nodes, and the model would learn that as a value. Project the nodes that have it under a label of their own, and name that in targetNodeLabels(...)."
                                .formatted(target, missing, label));
            }
            if (classifies ? kind != ValueKind.INTEGER : kind.isList()) {
                throw new InvalidValuesException("The target '%s' holds %s values, but must hold %s."
                        .formatted(
                                target,
                                kind,
                                classifies
                                        ? "one integer for each class. Number the classes, or use nodeRegression"
                                        : "one number. Project a number"));
            }
        }
    }

    private static void requireEnough(PipelineSpec pipeline, String all, long test, long train, String options) {
        long folds = Pricing.number(pipeline.split(), "validationFolds", 3);
        if (test < 1 || train < folds) {
            throw new InvalidValuesException(
                    "The graph is too small for the split: its %s leave %d for the test, which needs 1, and %d for training, which needs %d. Project more, or change %s or validationFolds."
                            .formatted(all, test, train, folds, options));
        }
    }

    private static double split(PipelineSpec pipeline, String key, double byDefault) {
        return pipeline.split().get(key) instanceof Number number ? number.doubleValue() : byDefault;
    }
}
