package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.store.Conditions;
import io.github.gdsspring.internal.store.Existence;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.publish.StoredResult;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Asks which stored nodes have a value under a result's name. */
public record Holders(Store store, ResultName name) {

    private static final int IDS_PER_SCAN = 200_000;
    private static final int LABELS_PER_COUNT = 16;

    /** Looks at those of the nodes that have none of the covered labels. */
    public Uncovered survey(NodeSet nodes, Set<String> covered) {
        Uncovered found = new Uncovered(new HashSet<>(), new HashSet<>());
        String groups = """
                AND NOT %s WITH n, labels(n) AS labels WHERE labels <> [] OR %s
                RETURN collect(DISTINCT labels), collect(DISTINCT CASE WHEN %s THEN labels END)""".formatted(NodeReads.hasAny(covered), Existence.ofNode("n"), name.isHeld());
        reads().forEachPart(nodes.inParts(NodeReads.PART), groups, (ids, row) -> {
            found.labelSets().addAll(labelSetsIn(row.get(0)));
            found.holding().addAll(labelSetsIn(row.get(1)));
        });
        return found;
    }

    /** Tells whether any node of a label has a value. */
    public boolean anyOf(String label) {
        String text =
                "RETURN EXISTS { MATCH (n) WHERE %s AND %s }".formatted(NodeReads.hasAny(Set.of(label)), name.isHeld());
        return reads().single(Statement.of(text)).get(0).asBoolean();
    }

    /** Returns those of the labels of which no node has a value, unless it has a covered label too. */
    public Set<String> cleanOf(Set<String> labels, Set<String> covered) {
        Set<String> clean = new TreeSet<>(labels);
        if (!labels.isEmpty()) {
            String text = "MATCH (n) WHERE %s AND %s AND NOT %s RETURN collect(DISTINCT labels(n))"
                    .formatted(NodeReads.hasAny(labels), name.isHeld(), NodeReads.hasAny(covered));
            labelSetsIn(reads().single(Statement.of(text)).get(0)).forEach(clean::removeAll);
        }
        return clean;
    }

    /** Returns the combinations of labels that the nodes with a value have, in the whole database. */
    public Set<Set<String>> labelSets() {
        String match = name.kind() == StoredResult.Kind.RELATIONSHIPS
                ? "MATCH (n)-[:%s]->()".formatted(Identifiers.quote(name.name()))
                : "MATCH (n) WHERE " + name.isHeld();
        return labelSetsIn(reads().single(Statement.of(match + " RETURN collect(DISTINCT labels(n))"))
                .get(0));
    }

    /** Returns labels that give each combination one: a preferred one, or else the one with the fewest nodes. */
    public Set<String> narrowestLabels(Collection<Set<String>> labelSets, Set<String> preferred) {
        List<String> labels = labelSets.stream()
                .filter(set -> set.size() > 1)
                .flatMap(Set::stream)
                .distinct()
                .toList();
        Map<String, Long> counts = new HashMap<>();
        // Planning many subqueries in one statement takes time by their square.
        for (int start = 0; start < labels.size(); start += LABELS_PER_COUNT) {
            List<String> some = labels.subList(start, Math.min(labels.size(), start + LABELS_PER_COUNT));
            Value found = reads().single(Statement.of(some.stream()
                            .map(label -> "COUNT { (:%s) }".formatted(Identifiers.quote(label)))
                            .collect(Collectors.joining(", ", "RETURN [", "]"))))
                    .get(0);
            some.forEach(
                    label -> counts.put(label, found.get(some.indexOf(label)).asLong()));
        }
        Comparator<String> byNodes =
                Comparator.comparingLong(label -> preferred.contains(label) ? -1 : counts.getOrDefault(label, 0L));
        Set<String> chosen = new TreeSet<>();
        labelSets.stream()
                .sorted(Comparator.<Set<String>>comparingInt(Set::size).thenComparing(Set::toString))
                .forEachOrdered(set -> {
                    if (Collections.disjoint(set, chosen)) {
                        chosen.add(Collections.min(set, byNodes));
                    }
                });
        return chosen;
    }

    /** Counts those of the nodes that have a value under one of the names. */
    public static long count(Store store, NodeSet nodes, List<ResultName> names) {
        String holds = names.stream().map(ResultName::isHeld).collect(Collectors.joining(" OR "));
        LongAdder count = new LongAdder();
        new NodeReads(store)
                .forEachPart(
                        nodes.inParts(NodeReads.PART),
                        "AND (%s) RETURN count(*)".formatted(holds),
                        (ids, row) -> count.add(row.get(0).asLong()));
        return count.sum();
    }

    /** Returns the highest community id that is stored under the name anywhere, or 0. */
    public long highestId() {
        String text =
                "MATCH (n) WHERE %s WITH %s AS value WHERE value IS :: INTEGER | LIST<INTEGER> UNWIND value AS id RETURN max(id)"
                        .formatted(
                                name.isHeld(),
                                Conditions.property(
                                        "n", name.kind() == StoredResult.Kind.PROPERTY ? name.name() : "id"));
        return reads().single(Statement.of(text)).get(0).asLong(0);
    }

    /** Visits the nodes that have one of the community ids, and the label of a selection without passing its filters. */
    public void forEachOutside(
            List<NodeSelection> selections, NodeSet ids, boolean asLevels, BiConsumer<Long, Value> action) {
        Parameters parameters = new Parameters();
        String value = Conditions.property("n", name.name());
        String hasId = asLevels ? "any(id IN [] + %s WHERE id IN $ids)".formatted(value) : value + " IN $ids";
        String outside = "NOT coalesce(%s, false)".formatted(Conditions.member("n", selections, parameters));
        String labels = NodeReads.hasAny(
                selections.stream().map(NodeSelection::label).distinct().toList());
        Statement statement = parameters.statement("MATCH (n) WHERE %s AND %s AND %s RETURN collect([id(n), %s])"
                .formatted(labels, hasId, outside, value));
        ids.inParts(IDS_PER_SCAN)
                .forEachRemaining(part -> reads().single(statement.with("ids", part))
                        .get(0)
                        .values()
                        .forEach(pair -> action.accept(pair.get(0).asLong(), pair.get(1))));
    }

    /**
     * Counts the nodes of some labels that have each of the community ids, for a part of the ids at a time.
     *
     * @param index where a list of levels has the id; -1 for its end
     * @param orSingle whether a value that is no list counts too
     */
    public void countMembers(
            Set<String> labels, NodeSet ids, int index, boolean orSingle, Consumer<Long2IntMap> action) {
        Statement statement =
                Statement.of("""
                MATCH (n) WHERE %s WITH %s AS value
                WITH CASE WHEN value IS :: LIST<ANY> THEN ([] + value)[$index] WHEN $orSingle THEN value END AS id
                WHERE id IN $ids AND id IS :: INTEGER WITH id, count(*) AS members RETURN collect(id), collect(members)""".formatted(NodeReads.hasAny(labels), Conditions.property("n", name.name())));
        ids.inParts(IDS_PER_SCAN).forEachRemaining(part -> {
            Record found = reads().single(statement.with(Map.of("ids", part, "index", index, "orSingle", orSingle)));
            Long2IntMap counts = new Long2IntOpenHashMap(found.get(0).size());
            for (int i = 0; i < found.get(0).size(); i++) {
                counts.put(found.get(0).get(i).asLong(), found.get(1).get(i).asInt());
            }
            action.accept(counts);
        });
    }

    private NodeReads reads() {
        return new NodeReads(store);
    }

    private static Set<Set<String>> labelSetsIn(Value lists) {
        return new HashSet<>(
                lists.asList(labels -> labels.isEmpty() ? Set.of("") : new TreeSet<>(labels.asList(Value::asString))));
    }

    /**
     * The combinations of labels that some nodes have. A node without labels has the empty one.
     *
     * @param holding those of the nodes that have a value
     */
    public record Uncovered(Set<Set<String>> labelSets, Set<Set<String>> holding) {}
}
