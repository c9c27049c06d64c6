package io.github.gdsspring.internal.engine;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.GdsErrors;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Finds a missing, NaN or negative weight without streaming any: GDS checks them all before a random walk. */
public final class WeightProbe {

    private WeightProbe() {}

    /** Returns clauses that give no row, but fail on such a weight. Each weight is a map of its {@code name} and its types as {@code owners}. */
    public static String search(List<Map<String, Object>> weights, int threads, Parameters parameters) {
        return """
                UNWIND %s AS p
                CALL (p) { CALL gds.degree.stream($gdsGraph, {relationshipTypes: p.owners, concurrency: 1, logProgress: false}) YIELD nodeId
                  RETURN nodeId LIMIT 1 }
                CALL gds.randomWalk.stats($gdsGraph, {relationshipTypes: p.owners, relationshipWeightProperty: p.name,
                  sourceNodes: [nodeId], walksPerNode: 1, walkLength: 2, concurrency: %s, logProgress: false}) YIELD computeMillis
                WHERE computeMillis IS NULL""".formatted(parameters.add(weights), parameters.add(threads));
    }

    /** GDS refuses a weight whose name begins or ends with white space. */
    public static boolean canName(String weight) {
        return weight.equals(weight.strip());
    }

    /** Returns numbers that tell which relationships of the graph lack a weight; none if none does. */
    public static List<Object> describeMissing(EngineGraph graph, GraphSchema schema, MemoryHold hold) {
        List<Map<String, Object>> weights = schema.types().entrySet().stream()
                .flatMap(type -> type.getValue().properties().stream()
                        .filter(WeightProbe::canName)
                        .map(name -> Map.<String, Object>of("name", name, "owners", List.of(type.getKey()))))
                .toList();
        if (weights.isEmpty() || !findsAny(graph, weights, hold)) {
            return List.of();
        }
        Statement statement = Statement.of("""
                UNWIND $weights AS p CALL gds.graph.relationshipProperty.stream($gdsGraph, p.name, p.owners, {concurrency: 1})
                YIELD sourceNodeId, targetNodeId, propertyValue WHERE propertyValue <> propertyValue
                RETURN count(*), sum(sourceNodeId), sum(targetNodeId)""");
        Record missing = graph.run(EngineGraph.LOADING, hold, statement.with("weights", weights))
                .get(0);
        return missing.get(0).asLong() == 0
                ? List.of()
                : missing.values().stream().map(Value::asObject).toList();
    }

    private static boolean findsAny(EngineGraph graph, List<Map<String, Object>> weights, MemoryHold hold) {
        Parameters parameters = new Parameters();
        try {
            graph.run(EngineGraph.LOADING, hold, parameters.statement(search(weights, 1, parameters) + " RETURN 1"));
            return false;
        } catch (GdsCallFailedException failure) {
            if (GdsErrors.isInvalidWeight(failure)) {
                return true;
            }
            throw failure;
        }
    }
}
