package io.github.gdsspring.internal.engine.plugin;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.GraphQueries;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.server.GdsErrors;
import io.github.gdsspring.internal.store.Conditions;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import io.github.gdsspring.internal.store.KnownNames;
import io.github.gdsspring.internal.store.NodeValues;
import io.github.gdsspring.internal.store.RelationshipSurvey;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.NodeSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.neo4j.driver.Value;

/**
 * The five checks for what concurrent writes do to a native load, which GDS does not report.
 *
 * <p>A node that joins a label can push another out. An element that is deleted while it is read gets a missing value,
 * an infinite minimum or a sum of 0. A telltale default would be easier to find, but GDS keeps it in the graph, and
 * GraphSAGE computes with it.
 */
record ConcurrentWriteChecks(EngineGraph graph, MemoryHold hold) implements Engine.LoadChecks {

    private static final String MISSING_VALUE = """
            CALL gds.graph.%s.stream($gdsGraph, %s, [%s], {concurrency: 1})
            YIELD propertyValue AS value WHERE value IS NULL OR value <> value OR value = %s""";

    private static final Statement WEIGHTED_STEP = Statement.of("""
            CALL gds.degree.stream($gdsGraph, {relationshipTypes: [$type], concurrency: 1, logProgress: false}) YIELD nodeId
            WITH nodeId LIMIT 1
            CALL gds.randomWalk.stats($gdsGraph, {relationshipTypes: [$type], relationshipWeightProperty: $weight,
              sourceNodes: [nodeId], walksPerNode: 1, walkLength: 2, concurrency: $threads, logProgress: false}) YIELD computeMillis
            RETURN count(*)""");

    /** Makes the four checks that are cheap enough for every load. */
    @Override
    public boolean findDamage(StoreSurvey survey, Supplier<RelationshipSurvey> stored, int threads) {
        // A default leaves no value missing.
        List<KnownNames.Weight> weights = survey.known().weights().stream()
                .filter(weight -> weight.property().defaultValue() == null)
                .toList();
        return hasDroppedNode(survey, threads)
                || hasMissingWeight(weights, stored, threads)
                || hasInfiniteMinimum(weights)
                || hasMissingNodeValue(survey);
    }

    /** The fifth streams all weights, so it is left until an algorithm would be misled by a 0. */
    @Override
    public boolean hasSumOfDeletedWeight(String type, String weight, String storedProperty) {
        Statement statement = Statement.of("""
                CALL gds.graph.relationshipProperty.stream($gdsGraph, $weight, [$type], {concurrency: 1})
                YIELD sourceNodeId, targetNodeId, propertyValue WHERE propertyValue = 0
                OPTIONAL MATCH (source) WHERE id(source) = sourceNodeId
                OPTIONAL MATCH (target) WHERE id(target) = targetNodeId
                WITH source, target WHERE NOT EXISTS { (source)-[r]-(target) WHERE r[$stored] <= 0 }
                RETURN 1 LIMIT 1""")
                .with(Map.of("type", GraphSchema.asFilter(type), "weight", weight, "stored", storedProperty));
        return !graph.run(GraphQueries.TASK, hold, statement).isEmpty();
    }

    /**
     * GDS counts the labels first and silently stops at that many nodes, so each one that joins meanwhile, with a reused
     * id or by a new label, can push out one that was there all along. A node beyond the surveyed ids may be left out.
     */
    private boolean hasDroppedNode(StoreSurvey survey, int threads) {
        if (survey.highestId() == null) {
            return false;
        }
        Parameters parameters = new Parameters();
        String highestId = parameters.add(survey.highestId());
        String oldNodes = "MATCH (n) WHERE %s AND id(n) <= %s"
                .formatted(Conditions.member("n", survey.known().nodes(), parameters), highestId);
        if (threads > 1) {
            return ask(parameters.statement("""
                    RETURN COLLECT { %s RETURN [count(*), sum(id(n))] } <> COLLECT {
                      CALL gds.degree.stream($gdsGraph, {concurrency: 1, logProgress: false}) YIELD nodeId WHERE nodeId <= %s
                      RETURN [count(*), sum(nodeId)] }""".formatted(oldNodes, highestId))).asBoolean();
        }
        // One thread loads in the order of ids, so the last node vouches for all. GDS checks where a walk starts.
        try {
            ask(parameters.statement("""
                    %s WITH n ORDER BY n DESC LIMIT 1
                    CALL gds.randomWalk.stats($gdsGraph, {sourceNodes: [id(n)], walksPerNode: 1, walkLength: 2,
                      concurrency: 1, logProgress: false}) YIELD computeMillis
                    RETURN count(*)""".formatted(oldNodes)));
            return false;
        } catch (NodeNotInGraphException dropped) {
            return true;
        }
    }

    /** Tells whether the graph lacks a weight that the store does not. */
    private boolean hasMissingWeight(
            List<KnownNames.Weight> weights, Supplier<RelationshipSurvey> stored, int threads) {
        Parameters parameters = new Parameters();
        List<String> searches = new ArrayList<>();
        for (KnownNames.Weight weight : weights) {
            if (!hasInvalidValue(weight, threads)) {
                continue;
            }
            InvalidValueCounts inStore = stored.get().of(weight).invalid(null);
            if (inStore.equals(InvalidValueCounts.NONE)) {
                return true;
            }
            // Negative weights explain the refusal but may hide a missing one, which as a maximum is minus infinity.
            if (inStore.missing() == 0) {
                searches.add(MISSING_VALUE.formatted(
                        "relationshipProperty",
                        parameters.add(weight.property().name()),
                        parameters.add(typeOf(weight)),
                        parameters.add(Double.NEGATIVE_INFINITY)));
            }
        }
        return findsAny(searches, parameters);
    }

    /** Finds a missing, NaN or negative value without streaming any: GDS checks every weight before a random walk. */
    private boolean hasInvalidValue(KnownNames.Weight weight, int threads) {
        try {
            ask(WEIGHTED_STEP.with(
                    Map.of("type", typeOf(weight), "weight", weight.property().name(), "threads", threads)));
            return false;
        } catch (GdsCallFailedException failure) {
            if (GdsErrors.isInvalidWeight(failure)) {
                return true;
            }
            throw failure;
        }
    }

    /** A random walk accepts an infinite weight, but it shows in its node's degree. */
    private boolean hasInfiniteMinimum(List<KnownNames.Weight> weights) {
        Parameters parameters = new Parameters();
        List<String> searches = new ArrayList<>();
        for (KnownNames.Weight weight : weights) {
            if (weight.property().aggregation() == Aggregation.MIN) {
                searches.add("""
                        CALL gds.degree.stream($gdsGraph, {relationshipWeightProperty: %s, relationshipTypes: [%s], concurrency: 1, logProgress: false})
                        YIELD score WHERE score = %s""".formatted(
                                parameters.add(weight.property().name()),
                                parameters.add(typeOf(weight)),
                                parameters.add(Double.POSITIVE_INFINITY)));
            }
        }
        return findsAny(searches, parameters);
    }

    /** Tells whether the graph lacks a node's value where the survey found none missing. */
    private boolean hasMissingNodeValue(StoreSurvey survey) {
        Parameters parameters = new Parameters();
        List<String> searches = new ArrayList<>();
        for (NodeSelection selection : survey.known().nodes()) {
            for (NodeValues values : survey.valuesOf(selection)) {
                if (values.property().defaultValue() == null && values.invalid().missing() == 0) {
                    searches.add(MISSING_VALUE.formatted(
                            "nodeProperty",
                            parameters.add(values.property().name()),
                            parameters.add(GraphSchema.nameOf(selection.name())),
                            parameters.add(Long.MIN_VALUE)));
                }
            }
        }
        return findsAny(searches, parameters);
    }

    private boolean findsAny(List<String> searches, Parameters parameters) {
        String text = "RETURN EXISTS { %s RETURN 1 }".formatted(String.join(" RETURN 1 } OR EXISTS { ", searches));
        return !searches.isEmpty() && ask(parameters.statement(text)).asBoolean();
    }

    private Value ask(Statement statement) {
        return graph.run(EngineGraph.LOADING, hold, statement).get(0).get(0);
    }

    private static String typeOf(KnownNames.Weight weight) {
        return GraphSchema.nameOf(weight.selection().name());
    }
}
