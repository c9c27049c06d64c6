package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Looks in a natively loaded graph for missing values that no survey has announced. GDS leaves one for an element that
 * is deleted while it loads.
 */
final class Gaps {

    /** Stands in for a missing weight. Unlike NaN it shows in a weighted degree, so no weight has to be streamed. */
    static final double MARK = Double.POSITIVE_INFINITY;

    private Gaps() {}

    /** Returns the weights to load with the mark: those without a default, unless they are known to be missing. */
    static List<Property> marked(RelationshipSelection selection, Map<String, RelationshipSurvey> surveys) {
        return RelationshipSurvey.weightsOf(selection).stream()
                .filter(weight -> weight.defaultValue() == null
                        && RelationshipSurvey.counts(surveys, selection, weight).absent() == 0)
                .toList();
    }

    static boolean anyIn(
            HeldGraph graph,
            Reservation.Hold hold,
            KnownNames known,
            StoreSurvey survey,
            Map<String, RelationshipSurvey> surveys) {
        Parameters parameters = new Parameters();
        List<String> searches = new ArrayList<>();
        for (RelationshipSelection selection : known.relationships()) {
            for (Property weight : marked(selection, surveys)) {
                Map<String, Object> settings = Map.of(
                        "relationshipTypes", List.of(Conditions.inGraph(selection.name())),
                        "relationshipWeightProperty", weight.name(),
                        "concurrency", 1);
                searches.add("CALL gds.degree.stream($gdsGraph, %s) YIELD score WHERE score = %s"
                        .formatted(parameters.add(settings), parameters.add(MARK)));
            }
        }
        known.nodes()
                .forEach(selection -> survey.valuesOf(selection).stream()
                        .filter(values -> values.property().defaultValue() == null
                                && values.flaws().missing() == 0)
                        .forEach(values -> searches.add("""
                        CALL gds.graph.nodeProperty.stream($gdsGraph, %s, [%s], {concurrency: 1}) YIELD propertyValue AS value
                        WHERE value IS NULL OR value <> value OR value = %s""".formatted(
                                        parameters.add(values.property().name()),
                                        parameters.add(Conditions.inGraph(selection.name())),
                                        parameters.add(Long.MIN_VALUE)))));
        return !searches.isEmpty()
                && Loading.run(
                                graph,
                                hold,
                                parameters.statement("RETURN EXISTS { %s RETURN 1 }"
                                        .formatted(String.join(" RETURN 1 } OR EXISTS { ", searches))))
                        .get(0)
                        .asBoolean();
    }
}
