package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/**
 * The counts and node values behind a projection, which give its price and the way to load it.
 *
 * @param known the part of the projection that can match anything
 * @param nodes at least as many as will be loaded
 * @param idPages the blocks of database ids that they may lie in
 * @param values by name of label, the values of its properties
 * @param kinds by name of property, the one type that holds its values on all labels, if it has any
 * @param relationships by name of type, at least as many as will be loaded, going by the count store
 * @param highestId that of the labels' nodes; null under filters and for all labels, where no load can run out of room
 */
public record StoreSurvey(
        KnownNames known,
        long nodes,
        long idPages,
        Map<String, List<NodeValues>> values,
        Map<String, ValueKind> kinds,
        Map<String, Long> relationships,
        @Nullable Long highestId) {

    /** A native load allocates a page for each block of this many database ids that it touches. */
    public static final int IDS_PER_PAGE = 4096;

    /** Below this, the pages of the id map cost too little to be worth counting. */
    private static final long LARGE_DATABASE = 2_000_000;

    /** Throws for a name that the database lacks, and for values that a graph cannot hold or a filter not compare. */
    public static StoreSurvey take(StoreProjection projection, Store store) {
        KnownNames known = KnownNames.of(projection, store.names());
        Calls calls = store.calls();
        BatchedQuery query = new BatchedQuery();
        LongSupplier allNodes = query.count("()");
        List<LongSupplier> nodeCounts = countNodes(query, known);
        FilterChecks filters = new FilterChecks(query, known);
        Supplier<Map<String, List<NodeValues>>> nodeValues = NodeValues.ask(query, known);
        TypeCounts types = new TypeCounts(
                query,
                known.nodes(),
                known.relationships().stream().map(RelationshipSelection::type).toList(),
                known.stored()::relationshipCount);
        Supplier<@Nullable Long> highestId = highestId(query, known);
        query.ask(calls);
        filters.apply();
        Map<String, List<NodeValues>> values = nodeValues.get();
        types.askOfLargeTypes(calls);

        long nodes = Math.min(allNodes.getAsLong(), BatchedQuery.sum(nodeCounts));
        return new StoreSurvey(
                known,
                nodes,
                idPages(known, calls, nodes, allNodes.getAsLong()),
                values,
                kindsOf(values),
                known.relationships().stream()
                        .collect(Collectors.toMap(
                                RelationshipSelection::name, selection -> types.mostBetweenLabels(selection.type()))),
                highestId.get());
    }

    public List<NodeValues> valuesOf(NodeSelection selection) {
        return values.getOrDefault(selection.name(), List.of());
    }

    public @Nullable ValueKind kindOf(String property) {
        return kinds.get(property);
    }

    public boolean valuesLoadNatively() {
        return allValues()
                .allMatch(each -> each.loadsNatively(kindOf(each.property().name())));
    }

    public Stream<NodeValues> allValues() {
        return values.values().stream().flatMap(List::stream);
    }

    private static Supplier<@Nullable Long> highestId(BatchedQuery query, KnownNames known) {
        if (known.nodes().isEmpty()
                || known.hasFilters()
                || known.nodes().stream().anyMatch(nodes -> nodes.label().equals(Projection.ALL))) {
            return () -> null;
        }
        Supplier<Value> highest = query.add("COLLECT { %s WITH n ORDER BY n DESC LIMIT 1 RETURN id(n) }[0]"
                .formatted(known.matchNodes("n", query.parameters())));
        return () -> highest.get().asLong(-1);
    }

    private static List<LongSupplier> countNodes(BatchedQuery query, KnownNames known) {
        if (!Conditions.areFew(known.nodes())) {
            return List.of(query.count(known.matchNodes("x", query.parameters())));
        }
        return known.nodes().stream()
                .map(selection -> query.count("(x" + Conditions.label(selection) + ")"
                        + (selection.filters().isEmpty()
                                ? ""
                                : " WHERE " + Conditions.all("x", selection.filters(), query.parameters()))))
                .toList();
    }

    private static Map<String, ValueKind> kindsOf(Map<String, List<NodeValues>> values) {
        Map<String, ValueKind> kinds = new HashMap<>();
        values.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(each -> each.property().name()))
                .forEach((name, onEachLabel) ->
                        kinds.computeIfAbsent(name, absent -> NodeValues.commonKind(onEachLabel)));
        return kinds;
    }

    private static long idPages(KnownNames known, Calls calls, long nodes, long allNodes) {
        if (allNodes < LARGE_DATABASE || allNodes < 4 * nodes || known.hasFilters() || nodes == 0) {
            return Math.min(nodes, allNodes / IDS_PER_PAGE + 1);
        }
        Parameters parameters = new Parameters();
        String text = "%s RETURN count(DISTINCT id(n) / %d)".formatted(known.matchNodes("n", parameters), IDS_PER_PAGE);
        return calls.single(parameters.statement(text)).get(0).asLong();
    }
}
