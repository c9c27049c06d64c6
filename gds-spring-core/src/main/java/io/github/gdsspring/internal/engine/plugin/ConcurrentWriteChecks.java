package io.github.gdsspring.internal.engine.plugin;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.StandInWeights;
import io.github.gdsspring.internal.engine.WeightProbe;
import io.github.gdsspring.internal.server.GdsErrors;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import io.github.gdsspring.internal.store.KnownNames;
import io.github.gdsspring.internal.store.NodeValues;
import io.github.gdsspring.internal.store.RelationshipSurvey;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.NodeSelection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/**
 * The checks for what concurrent writes do to a native load, which GDS does not report.
 *
 * <p>A node that joins a label can push another out. An element that is deleted while it is read gets a missing value,
 * an infinite minimum, or one of the {@link StandInWeights}. A telltale default would be easier to find, but GDS keeps it in the graph, and
 * GraphSAGE computes with it.
 */
record ConcurrentWriteChecks(EngineGraph graph, StoreSurvey survey, int threads, MemoryHold hold) {

    private static final String MISSING_VALUE = """
            UNWIND %s AS p CALL gds.graph.%s.stream($gdsGraph, p.name, p.owners, {concurrency: 1})
            YIELD propertyValue AS value WHERE value IS NULL OR value <> value OR value = %s""";

    /** A random walk accepts an infinite weight, but it shows in its node's degree. */
    private static final String INFINITE_MINIMUM = """
            UNWIND %s AS p
            CALL gds.degree.stream($gdsGraph, {relationshipWeightProperty: p.name, relationshipTypes: p.owners, concurrency: 1, logProgress: false})
            YIELD score WHERE score = %s""";

    /** Tells whether the graph must be loaded again. */
    boolean findDamage(Supplier<RelationshipSurvey> stored) {
        StandInWeights standIns = new StandInWeights(graph, survey);
        return hasDroppedNode() || hasLostValue(stored, standIns) || (standIns.areMany() && standIns.findAny(hold));
    }

    /**
     * GDS counts the labels first and silently stops at that many nodes, so each one that joins meanwhile, with a reused
     * id or by a new label, can push out one that was there all along. A node beyond the surveyed ids may be left out.
     */
    private boolean hasDroppedNode() {
        if (survey.highestId() == null) {
            return false;
        }
        Parameters parameters = new Parameters();
        String highestId = parameters.add(survey.highestId());
        String oldNodes = "%s AND id(n) <= %s".formatted(survey.known().matchNodes("n", parameters), highestId);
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

    /** Tells whether the graph lacks a value that the store does not. */
    private boolean hasLostValue(Supplier<RelationshipSurvey> stored, StandInWeights standIns) {
        // A default leaves no value missing.
        List<KnownNames.Weight> weights = survey.known().weights().stream()
                .filter(weight -> weight.property().defaultValue() == null)
                .toList();
        Boolean found = search(weights, List.of(), standIns);
        if (found != null) {
            return found;
        }
        // Some weight is invalid. That is damage unless it is so in the store too, where a negative one may hide it.
        Function<KnownNames.Weight, InvalidValueCounts> inStore =
                weight -> stored.get().of(weight).invalid(null);
        List<KnownNames.Weight> valid = weights.stream()
                .filter(weight -> inStore.apply(weight).equals(InvalidValueCounts.NONE))
                .toList();
        List<KnownNames.Weight> negative = weights.stream()
                .filter(weight -> inStore.apply(weight).missing() == 0
                        && inStore.apply(weight).negative() > 0)
                .toList();
        return valid.size() == weights.size() || !Boolean.FALSE.equals(search(valid, negative, standIns));
    }

    /** Makes all searches in one statement. Returns null if one of the weights that should be valid is not. */
    private @Nullable Boolean search(
            List<KnownNames.Weight> valid, List<KnownNames.Weight> negative, StandInWeights standIns) {
        Parameters parameters = new Parameters();
        List<KnownNames.Weight> minima = Stream.concat(valid.stream(), negative.stream())
                .filter(weight -> weight.property().aggregation() == Aggregation.MIN)
                .toList();
        List<Map<String, Object>> nodeValues = completeNodeValues();
        List<String> searches = Stream.of(
                        valid.isEmpty() ? null : WeightProbe.search(rows(valid), threads, parameters),
                        // A missing maximum is minus infinity.
                        negative.isEmpty()
                                ? null
                                : MISSING_VALUE.formatted(
                                        parameters.add(rows(negative)),
                                        "relationshipProperty",
                                        parameters.add(Double.NEGATIVE_INFINITY)),
                        minima.isEmpty()
                                ? null
                                : INFINITE_MINIMUM.formatted(
                                        parameters.add(rows(minima)), parameters.add(Double.POSITIVE_INFINITY)),
                        nodeValues.isEmpty()
                                ? null
                                : MISSING_VALUE.formatted(
                                        parameters.add(nodeValues), "nodeProperty", parameters.add(Long.MIN_VALUE)),
                        standIns.areMany() ? null : standIns.search(parameters))
                .filter(Objects::nonNull)
                .toList();
        String text = "RETURN EXISTS { %s RETURN 1 }".formatted(String.join(" RETURN 1 } OR EXISTS { ", searches));
        try {
            return !searches.isEmpty() && ask(parameters.statement(text)).asBoolean();
        } catch (GdsCallFailedException failure) {
            if (GdsErrors.isInvalidWeight(failure)) {
                return null;
            }
            throw failure;
        }
    }

    /** Returns each node property with the labels on which the survey found none missing. */
    private List<Map<String, Object>> completeNodeValues() {
        Map<String, List<String>> labels = new HashMap<>();
        for (NodeSelection selection : survey.known().nodes()) {
            for (NodeValues values : survey.valuesOf(selection)) {
                if (values.property().defaultValue() == null && values.invalid().missing() == 0) {
                    labels.computeIfAbsent(values.property().name(), name -> new ArrayList<>())
                            .add(GraphSchema.nameOf(selection.name()));
                }
            }
        }
        return labels.entrySet().stream()
                .map(property -> row(property.getKey(), property.getValue()))
                .toList();
    }

    private Value ask(Statement statement) {
        return graph.run(EngineGraph.LOADING, hold, statement).get(0).get(0);
    }

    private static List<Map<String, Object>> rows(List<KnownNames.Weight> weights) {
        return weights.stream()
                .map(weight -> row(
                        weight.property().name(),
                        List.of(GraphSchema.nameOf(weight.selection().name()))))
                .toList();
    }

    private static Map<String, Object> row(String property, List<String> owners) {
        return Map.of("name", property, "owners", owners);
    }
}
