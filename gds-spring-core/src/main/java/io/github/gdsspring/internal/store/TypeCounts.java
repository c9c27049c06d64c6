package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.neo4j.driver.Value;
import org.springframework.util.function.SingletonSupplier;

/**
 * What the count store knows of relationship types: their totals, and for each label how many start and end there. The
 * latter takes two subqueries for each pair of label and type, so where those are many it is asked only of large types.
 */
final class TypeCounts {

    private static final int FEW_PAIRS = 24;
    private static final int PAIRS_PER_NAME = 4;

    private final BatchedQuery query;
    private final List<NodeSelection> labels;
    private final Map<String, LongSupplier> totals = new LinkedHashMap<>();
    private final Map<String, Ends> ends = new HashMap<>();

    /**
     * Adds its questions to the query.
     *
     * @param stored gives the relationships of the whole database
     */
    TypeCounts(BatchedQuery query, List<NodeSelection> labels, Collection<String> types, LongSupplier stored) {
        this.query = query;
        this.labels = labels;
        Set<String> distinct = new LinkedHashSet<>(types);
        Supplier<Value> scanned = distinct.size() > SelectionTable.FEW
                        && SelectionTable.isQuickerToScan(stored.getAsLong(), distinct.size())
                ? query.add("COLLECT { MATCH ()-[r]->() WITH type(r) AS type, count(*) AS total RETURN [type, total] }")
                : null;
        SingletonSupplier<Map<String, Long>> byType =
                SingletonSupplier.of(() -> Objects.requireNonNull(scanned).get().asList(row -> row).stream()
                        .collect(Collectors.toMap(
                                row -> row.get(0).asString(""),
                                row -> row.get(1).asLong())));
        for (String type : distinct) {
            totals.put(
                    type,
                    scanned == null || type.equals(Projection.ALL)
                            ? query.count("()" + arrow(type) + "()")
                            : () -> byType.obtain().getOrDefault(type, 0L));
        }
        if (labels.size() * distinct.size() <= FEW_PAIRS) {
            distinct.forEach(this::askEnds);
        }
    }

    /** Follows up once the query has been asked. It takes a round trip only if there is a large type among many. */
    void askOfLargeTypes(Calls calls) {
        totals.keySet().stream()
                .filter(type -> !ends.containsKey(type) && !SelectionTable.isQuickerToScan(total(type), labels.size()))
                .sorted(Comparator.comparingLong(this::total).reversed())
                .limit((long) PAIRS_PER_NAME * (labels.size() + totals.size()) / Math.max(1, labels.size()))
                .forEachOrdered(this::askEnds);
        query.ask(calls);
    }

    long mostBetweenLabels(String type) {
        Ends known = ends.get(type);
        return known == null
                ? total(type)
                : Math.min(total(type), Math.min(BatchedQuery.sum(known.starting()), BatchedQuery.sum(known.ending())));
    }

    /** Tells whether it is proved that each relationship of the type has both ends among the labels. */
    boolean liesWithinLabels(String type) {
        Ends known = ends.get(type);
        return known != null && oneLabelHasAll(known.starting(), type) && oneLabelHasAll(known.ending(), type);
    }

    /** Tells whether it is proved that the labels' nodes have no other types. All types must have been asked for too. */
    boolean hasOnly(Set<String> types) {
        return ends.containsKey(Projection.ALL)
                && IntStream.range(0, labels.size())
                        .allMatch(label -> touching(Projection.ALL, label)
                                == types.stream()
                                        .mapToLong(type -> touching(type, label))
                                        .sum());
    }

    private void askEnds(String type) {
        List<String> nodes = labels.stream()
                .map(label -> "(" + Conditions.label(label) + ")")
                .toList();
        ends.put(
                type,
                new Ends(
                        nodes.stream()
                                .map(node -> query.count(node + arrow(type) + "()"))
                                .toList(),
                        nodes.stream()
                                .map(node -> query.count("()" + arrow(type) + node))
                                .toList()));
    }

    private long total(String type) {
        return Objects.requireNonNull(totals.get(type)).getAsLong();
    }

    /** Returns the least that is known. */
    private long touching(String type, int label) {
        Ends known = ends.get(type);
        return known == null
                ? 0
                : known.starting().get(label).getAsLong()
                        + known.ending().get(label).getAsLong();
    }

    /** A sum over labels would prove nothing, since a node with two of them counts twice. */
    private boolean oneLabelHasAll(List<LongSupplier> counts, String type) {
        return IntStream.range(0, labels.size())
                .anyMatch(label -> labels.get(label).filters().isEmpty()
                        && counts.get(label).getAsLong() == total(type));
    }

    private static String arrow(String type) {
        return "-[" + Conditions.token(type) + "]->";
    }

    private record Ends(List<LongSupplier> starting, List<LongSupplier> ending) {}
}
