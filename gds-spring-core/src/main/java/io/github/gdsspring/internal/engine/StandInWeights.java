package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.store.KnownNames;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.internal.store.WeightCounts;
import io.github.gdsspring.projection.Orientation;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Looks for a relationship that was deleted as a native load read it, and so has the default as its weight, or a sum
 * or count of 0. A path would take it as free. Such a weight is sound only if a stored relationship accounts for it.
 */
public final class StandInWeights {

    /** Streaming so many takes as long as another statement. */
    private static final long FEW_ARCS = 20_000;

    /** GDS filters this many relationships in the time that it streams one. */
    private static final long FILTERED_PER_STREAMED = 6;

    private static final String UNACCOUNTED = """
            UNWIND %s AS w CALL gds.graph.relationshipProperty.stream(%s, w.name, [w.type], {concurrency: 1})
            YIELD sourceNodeId, targetNodeId, propertyValue WHERE propertyValue = w.standIn
            OPTIONAL MATCH (source) WHERE id(source) = CASE WHEN w.reversed THEN targetNodeId ELSE sourceNodeId END
            OPTIONAL MATCH (target) WHERE id(target) = CASE WHEN w.reversed THEN sourceNodeId ELSE targetNodeId END
            WITH w, source, target
            WHERE NOT EXISTS { (source)-[r]->(target) WHERE %3$s } AND NOT (w.undirected AND EXISTS { (source)<-[r]-(target) WHERE %3$s })""";

    private static final String ACCOUNTS =
            "w.storedType IN ['*', type(r)] AND NOT coalesce(r[w.storedName] > w.standIn, false)";

    private final EngineGraph graph;
    private final StoreSurvey survey;
    private final List<KnownNames.Weight> weights;

    public StandInWeights(EngineGraph graph, StoreSurvey survey) {
        this.graph = graph;
        this.survey = survey;
        this.weights = survey.known().relationships().stream()
                .flatMap(selection ->
                        selection.properties().stream().map(property -> new KnownNames.Weight(selection, property)))
                .filter(weight -> Double.isFinite(standIn(weight.property())) && arcs(weight.selection()) > 0)
                .toList();
    }

    /** Tells whether it takes a statement of its own, {@link #findAny}, and not just a {@link #search} in another. */
    public boolean areMany() {
        long streamed =
                weights.stream().mapToLong(weight -> arcs(weight.selection())).sum();
        return streamed > FEW_ARCS
                && FILTERED_PER_STREAMED * streamed
                        > survey.known().relationships().stream()
                                .mapToLong(this::arcs)
                                .sum();
    }

    /** Returns clauses that stream the weights and give a row for each unsound one, or null if none can be. */
    public @Nullable String search(Parameters parameters) {
        return weights.isEmpty() ? null : UNACCOUNTED.formatted(rows(parameters), "$gdsGraph", ACCOUNTS);
    }

    /** Has GDS copy the doubtful relationships, which are usually none, and streams only those. Without room it streams all. */
    public boolean findAny(MemoryHold loading) {
        try (MemoryHold forCopy = graph.memory().tryHold(loading.bytes())) {
            Parameters parameters = new Parameters();
            String text = forCopy == null
                    ? "RETURN EXISTS { %s RETURN 1 }".formatted(search(parameters))
                    : inCopy(parameters);
            Statement statement = parameters.statement(text).with("copy", graph.seedName());
            return graph.run(EngineGraph.LOADING, forCopy == null ? loading : forCopy, statement)
                    .get(0)
                    .get(0)
                    .asBoolean();
        }
    }

    /** Where many have the weight by right, they are compared with the store only if its size has changed. */
    private String inCopy(Parameters parameters) {
        Map<String, Object> values = new HashMap<>();
        List<String> tests = new ArrayList<>();
        for (KnownNames.Weight weight : weights) {
            String value = "v" + values.size();
            values.put(value, standIn(weight.property()));
            tests.add("(r:%s AND r.%s = $%s)"
                    .formatted(
                            Identifiers.quote(
                                    GraphSchema.nameOf(weight.selection().name())),
                            Identifiers.quote(weight.property().name()),
                            value));
        }
        return """
                CALL gds.graph.filter($copy, $gdsGraph, '*', %s, {parameters: %s, concurrency: 1, logProgress: false}) YIELD relationshipCount
                CALL gds.graph.list($copy) YIELD schemaWithOrientation AS copied
                WITH CASE WHEN relationshipCount <= %d OR COUNT { ()-->() } <> %s
                  THEN [w IN %s WHERE w.type IN keys(copied.relationships)] ELSE [] END AS weights
                WITH EXISTS { %s RETURN 1 } AS found
                CALL gds.graph.drop($copy) YIELD graphName RETURN found""".formatted(
                        parameters.add(String.join(" OR ", tests)),
                        parameters.add(values),
                        FEW_ARCS,
                        parameters.add(survey.known().stored().relationshipCount()),
                        rows(parameters),
                        UNACCOUNTED.formatted("weights", "$copy", ACCOUNTS));
    }

    private String rows(Parameters parameters) {
        return parameters.add(weights.stream()
                .map(weight -> Map.of(
                        "type", GraphSchema.nameOf(weight.selection().name()),
                        "storedType", weight.selection().type(),
                        "reversed", weight.selection().orientation() == Orientation.REVERSE,
                        "undirected", weight.selection().orientation() == Orientation.UNDIRECTED,
                        "name", weight.property().name(),
                        "storedName", weight.property().storedName(),
                        "standIn", standIn(weight.property())))
                .toList());
    }

    private long arcs(RelationshipSelection selection) {
        long stored = survey.relationships().getOrDefault(selection.name(), 0L);
        return selection.orientation() == Orientation.UNDIRECTED ? 2 * stored : stored;
    }

    /** Returns what GDS loads for a relationship without the property, or NaN if that cannot pass for a weight. */
    private static double standIn(Property property) {
        double fallback = WeightCounts.fallback(property.defaultValue());
        return switch (property.aggregation()) {
            case COUNT -> property.storedName().equals(Projection.ALL) ? Double.NaN : 0;
            case SUM -> Double.isNaN(fallback) ? 0 : fallback;
            default -> fallback;
        };
    }
}
