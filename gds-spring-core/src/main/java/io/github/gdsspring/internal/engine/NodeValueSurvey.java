package io.github.gdsspring.internal.engine;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.store.ValueKind;
import java.util.List;
import java.util.Map;

/** The values of a node property in a graph, in groups of one state and length. There may be none if all is well. */
public record NodeValueSurvey(List<Group> groups) {

    /** The square of anything greater, and so a length or a variance, may be infinite. */
    public static final double LARGEST = 1e150;

    private static final String GROUPS = """
            CALL gds.graph.nodeProperty.stream($gdsGraph, $property, $labels, {concurrency: 1}) YIELD nodeId, propertyValue AS value
            WITH nodeId, value, %s AS length, %s AS magnitude
            RETURN CASE WHEN value IS NULL OR value = $missing OR magnitude <> magnitude THEN 'MISSING'
                WHEN magnitude > $largest THEN 'TOO_LARGE' WHEN value < 0 THEN 'NEGATIVE' ELSE 'SOUND' END AS state,
              coalesce(length, 0) AS length, count(*) AS nodes, min(nodeId), coalesce(max(magnitude), 0.0) ORDER BY nodes DESC, length DESC""";

    /** K-means refuses vectors that are missing, uneven or have a NaN, and reads them five times as fast as Cypher. */
    private static final Statement CENTRE = Statement.of("""
            CALL gds.kmeans.stats($gdsGraph, {nodeProperty: $property, nodeLabels: $labels, relationshipTypes: [], k: 1,
              maxIterations: 1, concurrency: 1, logProgress: false}) YIELD centroids, averageDistanceToCentroid AS spread
            WITH centroids[0] AS centre, spread WHERE size(centre) > 0 AND all(x IN centre + spread WHERE abs(x) < $largest)
            RETURN size(centre)""");

    /** Labels are given as procedures' filters take them. */
    public static NodeValueSurvey take(EngineGraph graph, String property, ValueKind kind, List<String> labels) {
        Map<String, Object> parameters =
                Map.of("property", property, "labels", labels, "missing", Long.MIN_VALUE, "largest", LARGEST);
        if (kind == ValueKind.FLOAT_LIST && areSoundVectors(graph, parameters)) {
            return new NodeValueSurvey(List.of());
        }
        String magnitude = switch (kind) {
            case FLOAT_LIST -> "reduce(sum = 0.0, x IN value | sum + abs(x))";
            case INTEGER_LIST -> "0.0";
            default -> "abs(toFloat(value))";
        };
        Statement statement = Statement.of(GROUPS.formatted(kind.isList() ? "size(value)" : "1", magnitude));
        return new NodeValueSurvey(graph.read(statement.with(parameters)).stream()
                .map(row -> new Group(
                        State.valueOf(row.get(0).asString()),
                        row.get(1).asLong(),
                        row.get(2).asLong(),
                        row.get(3).asLong(),
                        row.get(4).asDouble()))
                .toList());
    }

    /** Returns the groups in this state, the one with most nodes first. */
    public List<Group> in(State state) {
        return groups.stream().filter(group -> group.state() == state).toList();
    }

    private static boolean areSoundVectors(EngineGraph graph, Map<String, Object> parameters) {
        try {
            return !graph.read(CENTRE.with(parameters)).isEmpty();
        } catch (GdsCallFailedException | InvalidValuesException | InvalidOptionException flawed) {
            return false;
        }
    }

    /** Whether an algorithm can compute with a value. */
    public enum State {
        SOUND,
        /** A single number below 0, which is sound for most uses. */
        NEGATIVE,
        /** Missing or NaN, or a list with a NaN. */
        MISSING,
        /** Infinite, or beyond {@link #LARGEST}. */
        TOO_LARGE
    }

    /**
     * Nodes whose values are alike.
     *
     * @param example the id of one of them
     * @param magnitude the greatest absolute value among them
     */
    public record Group(State state, long length, long nodes, long example, double magnitude) {}
}
