package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.cypher.Existence;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.neo4j.driver.Value;

/**
 * The stored relationships of one selection.
 *
 * @param count how many there are; meaningful only if they were all visited
 * @param weights by name in the graph, the flaws of each property that has values
 */
record RelationshipSurvey(long count, Map<String, WeightCounts> weights) {

    /** Visits the relationships that the filters keep or, without filters, only those with a flawed value. */
    static Map<String, RelationshipSurvey> of(KnownNames known, Calls calls) {
        Questions questions = new Questions();
        Map<String, Supplier<RelationshipSurvey>> answers = new HashMap<>();
        for (RelationshipSelection selection : known.relationships()) {
            answers.put(selection.name(), ask(questions, known, selection));
        }
        questions.ask(calls);
        Map<String, RelationshipSurvey> surveys = new HashMap<>();
        answers.forEach((name, answer) -> surveys.put(name, answer.get()));
        return surveys;
    }

    static List<Property> weightsOf(RelationshipSelection selection) {
        return selection.properties().stream()
                .filter(property -> property.aggregation() != Aggregation.COUNT)
                .toList();
    }

    static WeightCounts counts(
            Map<String, RelationshipSurvey> surveys, RelationshipSelection selection, Property property) {
        RelationshipSurvey found = surveys.get(selection.name());
        return found == null ? WeightCounts.NONE : found.weights().getOrDefault(property.name(), WeightCounts.NONE);
    }

    private static Supplier<RelationshipSurvey> ask(
            Questions questions, KnownNames known, RelationshipSelection selection) {
        List<Property> weights = weightsOf(selection);
        if (weights.isEmpty() && !known.hasFilters()) {
            return () -> new RelationshipSurvey(0, Map.of());
        }
        Parameters parameters = questions.parameters();
        List<String> values = weights.stream()
                .map(weight -> Conditions.property("r", weight.storedName()))
                .toList();
        // Reading the relationships in store order and only then their ends is several times faster than expanding.
        String match = known.hasFilters()
                ? "MATCH (source)-[r%s]->(target) WHERE %s AND"
                        .formatted(Conditions.type(selection), Conditions.all("r", selection.filters(), parameters))
                : "MATCH ()-[r%s]->() WHERE NOT coalesce(%s >= 0, false) WITH r, startNode(r) AS source, endNode(r) AS target WHERE"
                        .formatted(Conditions.type(selection), String.join(" >= 0 AND ", values));
        Supplier<Value> answer = questions.add("""
                COLLECT { %s %s AND %s
                  WITH r, [%s] AS values WHERE NOT any(value IN values WHERE value IS NULL) OR %s
                  RETURN [count(*), [%s]] }[0]""".formatted(
                        match,
                        Conditions.member("source", known.nodes(), parameters),
                        Conditions.member("target", known.nodes(), parameters),
                        String.join(", ", values),
                        Existence.ofRelationship("r"),
                        IntStream.range(0, values.size())
                                .mapToObj(index -> WeightCounts.aggregate("values[" + index + "]"))
                                .collect(Collectors.joining(", "))));
        return () -> {
            Map<String, WeightCounts> counts = new HashMap<>();
            for (int i = 0; i < weights.size(); i++) {
                counts.put(
                        weights.get(i).name(),
                        WeightCounts.read(
                                answer.get().get(1).get(i), weights.get(i).storedName()));
            }
            return new RelationshipSurvey(answer.get().get(0).asLong(), counts);
        };
    }
}
