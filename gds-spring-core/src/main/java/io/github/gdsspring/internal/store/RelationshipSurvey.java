package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/**
 * What a visit to a projection's stored relationships found. It is slow, so it is made only where it is needed.
 *
 * @param counts by name of type, how many pass the projection's filters; meaningless without filters
 */
public record RelationshipSurvey(Map<String, Long> counts, Map<KnownNames.Weight, WeightCounts> weights) {

    public static final RelationshipSurvey NOT_TAKEN = new RelationshipSurvey(Map.of(), Map.of());

    /** Visits the relationships that the filters keep or, without filters, only those with an invalid weight. */
    public static RelationshipSurvey take(KnownNames known, Store store) {
        if (!known.hasFewTypes()) {
            return inOneScan(known, known.hasFilters(), store);
        }
        BatchedQuery query = new BatchedQuery();
        RelationshipSurvey survey = new RelationshipSurvey(new HashMap<>(), new HashMap<>());
        List<Runnable> readers = new ArrayList<>();
        for (RelationshipSelection selection : known.relationships()) {
            List<KnownNames.Weight> weights = KnownNames.weightsOf(selection);
            if (!weights.isEmpty() || known.hasFilters()) {
                Supplier<Value> answer = query.add(visit(known, selection, weights, query.parameters()));
                readers.add(() -> survey.add(selection, weights, answer.get()));
            }
        }
        query.ask(store.calls());
        readers.forEach(Runnable::run);
        return survey;
    }

    /** Returns the types that have any relationship that the projection keeps. */
    public static List<RelationshipSelection> populatedTypes(KnownNames known, Store store) {
        if (!known.hasFewTypes()) {
            Set<String> found = inOneScan(known, true, store).counts().keySet();
            return known.relationships().stream()
                    .filter(type -> found.contains(type.name()))
                    .toList();
        }
        BatchedQuery query = new BatchedQuery();
        Map<RelationshipSelection, Supplier<Value>> exists = new LinkedHashMap<>();
        for (RelationshipSelection selection : known.relationships()) {
            exists.put(
                    selection,
                    query.add("EXISTS { (source)-[r%s]->(target) WHERE %s AND %s }"
                            .formatted(
                                    Conditions.type(selection),
                                    Conditions.all("r", selection.filters(), query.parameters()),
                                    hasProjectedEnds(known, query.parameters()))));
        }
        query.ask(store.calls());
        exists.values().removeIf(answer -> !answer.get().asBoolean());
        return List.copyOf(exists.keySet());
    }

    public WeightCounts of(KnownNames.Weight weight) {
        return weights.getOrDefault(weight, WeightCounts.NONE);
    }

    /** Gives a row for each weight of each type, and one at the index -1 with the type's count. */
    private static RelationshipSurvey inOneScan(KnownNames known, boolean countsAll, Store store) {
        List<RelationshipSelection> types = known.relationships().stream()
                .filter(type -> countsAll || !KnownNames.weightsOf(type).isEmpty())
                .toList();
        if (types.isEmpty()) {
            return NOT_TAKEN;
        }
        List<List<KnownNames.Weight>> weights =
                types.stream().map(KnownNames::weightsOf).toList();
        Parameters parameters = new Parameters();
        String text = """
                MATCH (source)-[r%s]->(target) UNWIND %s AS at
                WITH source, r, target, at, [name IN %s[at] | r[name]] AS values
                WHERE %s AND %s AND (NOT any(value IN values WHERE value IS NULL) OR %s)
                UNWIND range(-1, size(values) - 1) AS index
                WITH at, index, values[index] AS value
                RETURN at, index, count(*) AS found, %s AS invalid""".formatted(
                        known.anyType(types),
                        SelectionTable.ofTypes(types, parameters).taking("r"),
                        parameters.add(weights.stream()
                                .map(each -> each.stream()
                                        .map(weight -> weight.property().storedName())
                                        .toList())
                                .toList()),
                        countsAll ? "true" : "any(value IN values WHERE NOT coalesce(value >= 0, false))",
                        hasProjectedEnds(known, parameters),
                        Existence.ofRelationship("r"),
                        WeightCounts.aggregate("value"));
        RelationshipSurvey survey = new RelationshipSurvey(new HashMap<>(), new HashMap<>());
        for (Record row : store.calls().list(parameters.statement(text))) {
            int at = row.get("at").asInt();
            int index = row.get("index").asInt();
            if (index < 0) {
                survey.counts.put(types.get(at).name(), row.get("found").asLong());
            } else {
                KnownNames.Weight weight = weights.get(at).get(index);
                survey.weights.put(
                        weight,
                        WeightCounts.read(row.get("invalid"), weight.property().storedName()));
            }
        }
        return survey;
    }

    private void add(RelationshipSelection selection, List<KnownNames.Weight> asked, Value answer) {
        counts.put(selection.name(), answer.get(0).asLong());
        for (int i = 0; i < asked.size(); i++) {
            weights.put(
                    asked.get(i),
                    WeightCounts.read(
                            answer.get(1).get(i), asked.get(i).property().storedName()));
        }
    }

    private static String visit(
            KnownNames known, RelationshipSelection selection, List<KnownNames.Weight> weights, Parameters parameters) {
        List<String> values = weights.stream()
                .map(weight -> Conditions.property("r", weight.property().storedName()))
                .toList();
        // Reading the relationships in store order and only then their ends is several times faster than expanding.
        String match = known.hasFilters()
                ? "MATCH (source)-[r%s]->(target) WHERE %s AND"
                        .formatted(Conditions.type(selection), Conditions.all("r", selection.filters(), parameters))
                : "MATCH ()-[r%s]->() WHERE NOT coalesce(%s >= 0, false) WITH r, startNode(r) AS source, endNode(r) AS target WHERE"
                        .formatted(Conditions.type(selection), String.join(" >= 0 AND ", values));
        return """
                COLLECT { %s %s
                  WITH r, [%s] AS values WHERE NOT any(value IN values WHERE value IS NULL) OR %s
                  RETURN [count(*), [%s]] }[0]""".formatted(
                        match,
                        hasProjectedEnds(known, parameters),
                        String.join(", ", values),
                        Existence.ofRelationship("r"),
                        IntStream.range(0, values.size())
                                .mapToObj(index -> WeightCounts.aggregate("values[" + index + "]"))
                                .collect(Collectors.joining(", ")));
    }

    private static String hasProjectedEnds(KnownNames known, Parameters parameters) {
        return Conditions.member("source", known.nodes(), parameters) + " AND "
                + Conditions.member("target", known.nodes(), parameters);
    }
}
