package io.github.gdsspring.internal.store;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
 * @param relationships by name of type, at least as many as will be loaded, going by the count store
 * @param highestId that of the labels' nodes; null under filters and for all labels, where no load can run out of room
 */
public record StoreSurvey(
        KnownNames known,
        long nodes,
        long idPages,
        Map<String, List<NodeValues>> values,
        Map<String, Long> relationships,
        @Nullable Long highestId) {

    /** A native load allocates a page for each block of this many database ids that it touches. */
    public static final int IDS_PER_PAGE = 4096;

    private static final int FILTER_SAMPLE = 1000;

    /** Below this, the pages of the id map cost too little to be worth counting. */
    private static final long LARGE_DATABASE = 2_000_000;

    /** Throws for a name that the database lacks, and for values that a graph cannot hold or a filter not compare. */
    public static StoreSurvey take(StoreProjection projection, Store store) {
        KnownNames known = KnownNames.of(projection, store.names());
        Calls calls = store.calls();
        BatchedQuery query = new BatchedQuery();
        LongSupplier allNodes = query.count("()");
        List<LongSupplier> nodeCounts = new ArrayList<>();
        List<Runnable> checks = new ArrayList<>();
        Map<String, List<Supplier<NodeValues>>> values = new HashMap<>();
        for (NodeSelection selection : known.nodes()) {
            String pattern = "(x" + Conditions.label(selection) + ")";
            nodeCounts.add(query.count(
                    selection.filters().isEmpty()
                            ? pattern
                            : pattern + " WHERE " + Conditions.all("x", selection.filters(), query.parameters())));
            selection.filters().forEach(filter -> checks.add(comparable(query, pattern, filter)));
            values.put(
                    selection.name(),
                    selection.properties().stream()
                            .map(property -> NodeValues.ask(query, selection, property))
                            .toList());
        }
        Map<String, LongSupplier> relationships = new HashMap<>();
        for (RelationshipSelection selection : known.relationships()) {
            String pattern = "()-[x" + Conditions.type(selection) + "]->()";
            selection.filters().forEach(filter -> checks.add(comparable(query, pattern, filter)));
            relationships.put(
                    selection.name(),
                    TypeCounts.ask(query, known.nodes(), Conditions.type(selection))::mostBetweenLabels);
        }
        Supplier<@Nullable Long> highestId = highestId(query, known);
        query.ask(calls);
        checks.forEach(Runnable::run);

        long nodes = Math.min(allNodes.getAsLong(), BatchedQuery.sum(nodeCounts));
        return new StoreSurvey(
                known,
                nodes,
                idPages(known, calls, nodes, allNodes.getAsLong()),
                mapValues(values, answers -> answers.stream().map(Supplier::get).toList()),
                mapValues(relationships, LongSupplier::getAsLong),
                highestId.get());
    }

    public List<NodeValues> valuesOf(NodeSelection selection) {
        return values.getOrDefault(selection.name(), List.of());
    }

    public @Nullable ValueKind kindOf(String property) {
        return NodeValues.commonKind(allValues()
                .filter(each -> each.property().name().equals(property))
                .toList());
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
        Supplier<Value> highest =
                query.add("COLLECT { MATCH (n) WHERE %s WITH n ORDER BY n DESC LIMIT 1 RETURN id(n) }[0]"
                        .formatted(Conditions.member("n", known.nodes(), query.parameters())));
        return () -> highest.get().asLong(-1);
    }

    /** Cypher compares a date with a number, or 7 with "7", without complaint, and the graph would come out empty. */
    private static Runnable comparable(BatchedQuery query, String pattern, Filter filter) {
        Object given = filter.operator() == Filter.Operator.IN && filter.value() instanceof List<?> list
                ? list.get(0)
                : filter.value();
        Supplier<Value> answer = query.add("""
                COLLECT { MATCH %s WITH %s AS value WHERE value IS NOT NULL WITH value LIMIT %d
                  RETURN [count(CASE WHEN (value < %4$s) IS NOT NULL OR valueType(value) = valueType(%4$s) THEN 1 END),
                          min(valueType(value)), min(valueType(%4$s))] }[0]""".formatted(
                        pattern,
                        Conditions.property("x", filter.property()),
                        FILTER_SAMPLE,
                        query.parameters().add(given)));
        return () -> {
            Value found = answer.get();
            if (found.get(0).asLong() == 0 && !found.get(1).isNull()) {
                throw new InvalidValuesException(
                        "The filter on '%s' has a %s, but the stored values are %s, so nothing would match. Give a value of the stored type."
                                .formatted(
                                        filter.property(),
                                        found.get(2).asString(),
                                        found.get(1).asString())
                                .replace(" NOT NULL", ""));
            }
        };
    }

    private static long idPages(KnownNames known, Calls calls, long nodes, long allNodes) {
        if (allNodes < LARGE_DATABASE || allNodes < 4 * nodes || known.hasFilters()) {
            return Math.min(nodes, allNodes / IDS_PER_PAGE + 1);
        }
        Parameters parameters = new Parameters();
        String text = "MATCH (n) WHERE %s RETURN count(DISTINCT id(n) / %d)"
                .formatted(Conditions.member("n", known.nodes(), parameters), IDS_PER_PAGE);
        return calls.single(parameters.statement(text)).get(0).asLong();
    }

    private static <A, B> Map<String, B> mapValues(Map<String, A> map, Function<A, B> function) {
        return map.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> function.apply(entry.getValue())));
    }
}
