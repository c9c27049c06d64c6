package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.List;

/**
 * Finds the weights of a loaded graph that have a missing, NaN or negative value, without streaming them: GDS checks
 * every weight before a random walk, and a walk of one step costs nothing more.
 */
final class WeightScreen {

    private static final Statement WALK = Statement.of("""
            CALL gds.degree.stream($gdsGraph, {relationshipTypes: [$type], concurrency: 1, logProgress: false}) YIELD nodeId
            WITH nodeId LIMIT 1
            CALL gds.randomWalk.stats($gdsGraph, {relationshipTypes: [$type], relationshipWeightProperty: $weight,
              sourceNodes: [nodeId], walksPerNode: 1, walkLength: 2, concurrency: $threads, logProgress: false}) YIELD computeMillis
            RETURN count(*)""");

    record Weight(RelationshipSelection selection, Property property) {}

    private WeightScreen() {}

    /** Tells whether the graph will hold each weight as it is stored. Merging can hide a flaw. */
    static boolean seesEveryFlaw(KnownNames known) {
        return weights(known).stream().noneMatch(weight -> weight.selection().mergesParallel());
    }

    /** Passes over weights with a default, which leaves no value missing. */
    static List<Weight> flawed(HeldGraph graph, Reservation.Hold hold, KnownNames known, int threads) {
        return weights(known).stream()
                .filter(weight -> weight.property().defaultValue() == null)
                .filter(weight -> isRefused(
                        graph,
                        hold,
                        WALK.with("type", Conditions.inGraph(weight.selection().name()))
                                .with("weight", weight.property().name())
                                .with("threads", threads)))
                .toList();
    }

    private static List<Weight> weights(KnownNames known) {
        return known.relationships().stream()
                .flatMap(selection ->
                        RelationshipSurvey.weightsOf(selection).stream().map(weight -> new Weight(selection, weight)))
                .toList();
    }

    private static boolean isRefused(HeldGraph graph, Reservation.Hold hold, Statement walk) {
        try {
            Loading.run(graph, hold, walk);
            return false;
        } catch (GdsCallFailedException failure) {
            if (String.valueOf(failure.getMessage()).contains("only supports non-negative weights")) {
                return true;
            }
            throw failure;
        }
    }
}
