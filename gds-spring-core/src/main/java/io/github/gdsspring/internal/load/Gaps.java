package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Looks in a natively loaded graph for missing values that no survey has announced. GDS leaves one for an element that
 * is deleted while it loads. A telltale default would be easier to find, but GDS keeps it and GraphSAGE computes with it.
 */
record Gaps(HeldGraph graph, Reservation.Hold hold) {

    private static final double MAXIMUM_OF_NOTHING = Double.NEGATIVE_INFINITY;
    private static final double MINIMUM_OF_NOTHING = Double.POSITIVE_INFINITY;

    boolean inWeights(List<WeightScreen.Weight> flawed, Map<String, RelationshipSurvey> surveys) {
        Parameters parameters = new Parameters();
        List<String> searches = new ArrayList<>();
        for (WeightScreen.Weight weight : flawed) {
            GraphFacts.Flaws announced = RelationshipSurvey.counts(surveys, weight.selection(), weight.property())
                    .flaws(null);
            if (announced.equals(GraphFacts.Flaws.NONE)) {
                return true;
            }
            if (announced.missing() == 0) {
                searches.add("""
                        CALL gds.graph.relationshipProperty.stream($gdsGraph, %s, [%s], {concurrency: 1})
                        YIELD propertyValue AS value WHERE value IS NULL OR value <> value OR value = %s""".formatted(
                        parameters.add(weight.property().name()),
                        parameters.add(Conditions.inGraph(weight.selection().name())),
                        parameters.add(MAXIMUM_OF_NOTHING)));
            }
        }
        return findsAny(searches, parameters);
    }

    /** The screen passes an infinite weight, but it shows in its node's degree. */
    boolean inMinima(KnownNames known) {
        Parameters parameters = new Parameters();
        List<String> searches = new ArrayList<>();
        for (RelationshipSelection selection : known.relationships()) {
            for (Property weight : selection.properties()) {
                if (weight.aggregation() == Aggregation.MIN && weight.defaultValue() == null) {
                    searches.add("""
                            CALL gds.degree.stream($gdsGraph, {relationshipWeightProperty: %s, relationshipTypes: [%s], concurrency: 1, logProgress: false})
                            YIELD score WHERE score = %s""".formatted(
                                    parameters.add(weight.name()),
                                    parameters.add(Conditions.inGraph(selection.name())),
                                    parameters.add(MINIMUM_OF_NOTHING)));
                }
            }
        }
        return findsAny(searches, parameters);
    }

    boolean inNodeValues(KnownNames known, StoreSurvey survey) {
        Parameters parameters = new Parameters();
        List<String> searches = new ArrayList<>();
        for (NodeSelection selection : known.nodes()) {
            for (NodeValues values : survey.valuesOf(selection)) {
                if (values.property().defaultValue() == null && values.flaws().missing() == 0) {
                    searches.add("""
                            CALL gds.graph.nodeProperty.stream($gdsGraph, %s, [%s], {concurrency: 1})
                            YIELD propertyValue AS value WHERE value IS NULL OR value <> value OR value = %s""".formatted(
                                    parameters.add(values.property().name()),
                                    parameters.add(Conditions.inGraph(selection.name())),
                                    parameters.add(Long.MIN_VALUE)));
                }
            }
        }
        return findsAny(searches, parameters);
    }

    private boolean findsAny(List<String> searches, Parameters parameters) {
        String text = "RETURN EXISTS { %s RETURN 1 }".formatted(String.join(" RETURN 1 } OR EXISTS { ", searches));
        return !searches.isEmpty()
                && Loading.run(graph, hold, parameters.statement(text)).get(0).asBoolean();
    }
}
