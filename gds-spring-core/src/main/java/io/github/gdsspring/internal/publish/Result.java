package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.internal.store.NodeResolver;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.result.RowCounts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A new result in the client's memory, by source node. It is whole before anything is written, so it can be judged. */
final class Result {

    private static final int RESOLVED_AT_ONCE = 20_000;

    private final Layer layer;
    private final Map<Long, List<Entry>> bySource = new HashMap<>();

    private long deletedRows;
    private long zeroVectors;

    private Result(Layer layer) {
        this.layer = layer;
    }

    /** Without a property, the result column's name is used. */
    static Layer layerOf(AlgorithmCall call, @Nullable String type, @Nullable String property) {
        StreamColumns columns = call.columns();
        String result = columns.with(Role.RESULT);
        if (result == null
                || columns.with(Role.SOURCE) == null
                || (type == null) != (columns.with(Role.TARGET) == null)) {
            throw new InvalidOptionException(
                    "The rows of %s are not one value for each %s, so replace cannot store them. Use write, or stream them and replace Computed values."
                            .formatted(call.procedure(), type == null ? "node" : "pair of nodes"));
        }
        String name = property == null ? result : property;
        return new Layer(type, List.of(name), columns.with(Role.COMMUNITY) == null ? Set.of() : Set.of(name));
    }

    static Result of(AlgorithmCall call, RowStreams streams, Layer layer) {
        StreamColumns columns = call.columns();
        List<String> read = Stream.of(Role.SOURCE, Role.RESULT, Role.TARGET)
                .map(columns::with)
                .filter(Objects::nonNull)
                .toList();
        boolean rootIsOwnParent = call.algorithm().spec().has(AlgorithmSpec.Trait.ROOT_IS_OWN_PARENT);
        Result result = new Result(layer);
        RowCounts counts = streams.forEach(call, read, row -> {
            long target = layer.isRelationships() ? row[2].asLong() : Entry.NONE;
            if (!rootIsOwnParent || target != row[0].asLong()) {
                result.add(
                        row[0].asLong(), new Entry(Entry.NONE, target, new @Nullable Object[] {Entry.compact(row[1])}));
            }
        });
        result.deletedRows = counts.deletedRows();
        result.zeroVectors = counts.zeroVectors();
        result.renumberCommunities();
        return result;
    }

    static Result of(ComputedRows computed, Store store) {
        Result result = new Result(computed.layer());
        List<?> rows = computed.rows();
        for (int start = 0; start < rows.size(); start += RESOLVED_AT_ONCE) {
            List<?> part = rows.subList(start, Math.min(rows.size(), start + RESOLVED_AT_ONCE));
            Map<NodeRef, Long> ids = NodeResolver.find(
                    store,
                    part.stream().flatMap(row -> computed.nodesOf(row).stream()).collect(Collectors.toSet()));
            part.forEach(row -> result.add(computed, row, ids, store));
        }
        result.renumberCommunities();
        return result;
    }

    Layer layer() {
        return layer;
    }

    Set<Long> sources() {
        return bySource.keySet();
    }

    List<Entry> at(long source) {
        return bySource.getOrDefault(source, List.of());
    }

    long deletedRows() {
        return deletedRows;
    }

    long zeroVectors() {
        return zeroVectors;
    }

    private void add(ComputedRows computed, Object row, Map<NodeRef, Long> ids, Store store) {
        List<NodeRef> nodes = computed.nodesOf(row);
        List<Long> found = new ArrayList<>();
        for (NodeRef node : nodes) {
            Long id = ids.get(node);
            if (id == null && node instanceof NodeRef.ByProperty) {
                throw NodeResolver.notFound(store, node);
            }
            if (id == null) {
                deletedRows++;
                return;
            }
            found.add(id);
        }
        if (!layer.isRelationships() && bySource.containsKey(found.get(0))) {
            throw new InvalidValuesException(
                    "The node %s is given values twice. Merge its records into one.".formatted(nodes.get(0)));
        }
        add(
                found.get(0),
                new Entry(Entry.NONE, layer.isRelationships() ? found.get(1) : Entry.NONE, computed.valuesOf(row)));
    }

    private void add(long source, Entry entry) {
        List<Entry> entries = bySource.computeIfAbsent(source, key -> new ArrayList<>(1));
        if (layer.isRelationships() || !entry.isEmpty()) {
            entries.add(entry);
        }
    }

    /** GDS's own ids change from run to run and collide between projections; the smallest member's id does neither. */
    private void renumberCommunities() {
        for (String property : layer.communities()) {
            int index = layer.properties().indexOf(property);
            Map<@Nullable Object, Long> smallest = new HashMap<>();
            bySource.forEach(
                    (node, entries) -> entries.forEach(entry -> smallest.merge(entry.values[index], node, Math::min)));
            smallest.remove(null);
            bySource.values()
                    .forEach(entries ->
                            entries.forEach(entry -> entry.values[index] = smallest.get(entry.values[index])));
        }
    }
}
