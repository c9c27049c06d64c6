package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.NodeValueSurvey;
import io.github.gdsspring.internal.store.ValueKind;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.Type;
import org.neo4j.driver.types.TypeSystem;

/** Keeps NaN and infinity in an algorithm's result from being handed over, kept or stored. */
public final class NumberChecks {

    private static final Type FLOAT = TypeSystem.getDefault().FLOAT();
    private static final Type LIST = TypeSystem.getDefault().LIST();
    private static final Type MAP = TypeSystem.getDefault().MAP();

    private final RequestChecks checks;
    private final Algorithm algorithm;

    NumberChecks(RequestChecks checks, Algorithm algorithm) {
        this.checks = checks;
        this.algorithm = algorithm;
    }

    /** Tells whether a column is checked. An algorithm that the spec lacks may define NaN in a column of its own. */
    public boolean covers(Column column) {
        boolean holdsNodes = column.kind() == AlgorithmSpec.Kind.NODE || column.kind() == AlgorithmSpec.Kind.NODES;
        return !holdsNodes
                && !(algorithm.spec().columns().isEmpty() && column.roles().isEmpty());
    }

    /** Tells whether a value, and all that is in it, is free of NaN and infinity. */
    public static boolean isFinite(Value value) {
        if (FLOAT.isTypeOf(value)) {
            return Double.isFinite(value.asDouble());
        }
        if (LIST.isTypeOf(value) || MAP.isTypeOf(value)) {
            for (Value element : value.values()) {
                if (!isFinite(element)) {
                    return false;
                }
            }
        }
        return true;
    }

    /** Returns the error for a value that is not finite, in a row with these nodes. */
    public InvalidValuesException failure(String name, List<Long> nodes) {
        String where = nodes.isEmpty()
                ? ""
                : nodes.stream().map(checks::describe).collect(Collectors.joining(" and ", " for ", ""));
        return new InvalidValuesException("%s gave NaN or infinity in '%s'%s. %s"
                .formatted(algorithm.spec().procedure(), name, where, likelyCause()));
    }

    /** Checks the node properties that a mutate has added. */
    void requireFinite(GraphSchema schema, Collection<String> added) {
        for (String property : added) {
            ValueKind kind = schema.kindOf(property);
            if (kind == ValueKind.FLOAT || kind == ValueKind.FLOAT_LIST) {
                for (NodeValueSurvey.Group group : checks.graph()
                        .nodeValues(property, kind, schema.labelsWith(property))
                        .groups()) {
                    if (group.state() == NodeValueSurvey.State.MISSING || Double.isInfinite(group.magnitude())) {
                        throw failure(resultColumn(), List.of(group.example()));
                    }
                }
            }
        }
    }

    void requireFinite(Map<String, Value> summary) {
        summary.forEach((name, figure) -> {
            if (!algorithm.spec().columns().isEmpty() && !isFinite(figure)) {
                throw failure(name, List.of());
            }
        });
    }

    /** Modularity divides by the weight of all relationships. Without any it is taken as 0, since the communities are sound. */
    static Map<String, Value> withDefinedModularity(Map<String, Value> summary) {
        Map<String, Value> defined = new LinkedHashMap<>(summary);
        defined.computeIfPresent("modularity", (name, figure) -> isFinite(figure) ? figure : Values.value(0.0));
        defined.computeIfPresent(
                "modularities", (name, figure) -> isFinite(figure) ? figure : Values.value(new double[figure.size()]));
        return defined;
    }

    private String resultColumn() {
        return algorithm.spec().columns().stream()
                .filter(column -> column.roles().contains(Role.RESULT))
                .map(Column::name)
                .findFirst()
                .orElse("values");
    }

    private String likelyCause() {
        Map<String, Object> options = algorithm.options();
        String scaler = String.valueOf(options.getOrDefault("scaler", "None"));
        if (scaler.equalsIgnoreCase("Log")) {
            return "The likely cause is the logarithm of 0 or of a negative number. Use another scaler, such as MIN_MAX.";
        }
        if (!scaler.equalsIgnoreCase("None") && algorithm.nodeProperties().isEmpty()) {
            return "The likely cause is that the scores are all equal, and cannot be scaled. Leave the scaler out.";
        }
        if (options.containsKey("triangleCountProperty")) {
            return "The likely cause is a triangleCountProperty that was counted on another graph, or with maxDegree. Leave that option out.";
        }
        if (Boolean.TRUE.equals(options.get("computeSilhouette"))) {
            return "The likely cause is that there are fewer than two different communities, which a silhouette needs. Leave computeSilhouette out.";
        }
        Subgraph part = Subgraph.of(checks.graph(), options);
        String weight = options.get(Request.WEIGHT) instanceof String name ? name : null;
        if (part.types().isEmpty()
                || checks.graph().queries().sumOfWeights(part.labelFilter(), part.types(), weight) == 0) {
            return "The likely cause is that there is no relationship%s to compute with. Project some, or skip the algorithm for such a graph."
                    .formatted(weight == null ? "" : " of a weight above 0");
        }
        return "The likely cause is a weight, property or option so large that a sum overflowed. Scale it down, or leave it out.";
    }
}
