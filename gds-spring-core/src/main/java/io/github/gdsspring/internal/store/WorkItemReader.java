package io.github.gdsspring.internal.store;

import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.column.LazyList;
import io.github.gdsspring.internal.column.ListIndex;
import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.PackedKeys;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Reads the work items in order. Refuses missing or duplicate keys, and missing or incomparable order values. */
public final class WorkItemReader {

    /** The driver makes objects of all the keys that it sends, so a larger rerun picks its items on the client. */
    private static final int MOST_KEYS_SENT = 50_000;

    private final WorkItems wanted;
    private final ClientMemory memory;
    private final PackedKeys keys;

    /** What comes before the node's id in an element id; null if keys have to be read. */
    private final @Nullable String prefix;

    /** The keys of a large rerun. */
    private final @Nullable ListIndex only;

    private LongColumn ids = new LongColumn();
    private boolean begun;
    private long withoutKey;

    private WorkItemReader(WorkItems wanted, @Nullable String prefix, @Nullable ListIndex only, ClientMemory memory) {
        this.wanted = wanted;
        this.prefix = prefix;
        this.only = only;
        this.memory = memory;
        this.keys = new PackedKeys(memory);
    }

    /**
     * Reads the items.
     *
     * @param memory for the table
     * @param scratch gives memory for what is needed only while reading
     */
    public static WorkItemTable read(
            WorkItems wanted, Store store, ClientMemory memory, Supplier<ClientMemory> scratch) {
        NodeSelection nodes = new NodeSelection(wanted.label(), wanted.label(), List.of(), wanted.filters(), false);
        // Checks the label and the filters as those of any projection.
        StoreSurvey.take(new StoreProjection(List.of(nodes), List.of(), 1), store);

        String prefix = wanted.key() == null ? elementIdPrefix(nodes, store) : null;
        WorkItemTable items;
        try (ClientMemory forIndex = scratch.get()) {
            ListIndex only = indexIfMany(wanted.only(), forIndex);
            WorkItemReader reader = new WorkItemReader(wanted, prefix, only, memory);
            SlicedRead.forEach(
                    store.calls(),
                    WorkItemQueries.inSlices(wanted, nodes, only == null ? wanted.only() : null, prefix == null),
                    reader::add);
            items = reader.table();
        }
        if (wanted.key() != null) {
            try (ClientMemory forIndex = scratch.get()) {
                requireUnique(wanted.key(), items.keys(), forIndex);
            }
        }
        return items;
    }

    /** The form of element ids is not promised, so it is taken from an example. */
    private static @Nullable String elementIdPrefix(NodeSelection nodes, Store store) {
        for (Record example : store.calls().list(WorkItemQueries.example(nodes))) {
            String elementId = example.get("elementId").asString();
            if (elementId.endsWith(":" + example.get("id").asLong())) {
                return elementId.substring(0, elementId.lastIndexOf(':') + 1);
            }
        }
        return null;
    }

    private static @Nullable ListIndex indexIfMany(@Nullable List<Object> keys, ClientMemory memory) {
        if (keys == null || keys.size() <= MOST_KEYS_SENT) {
            return null;
        }
        ListIndex index = new ListIndex(keys, memory);
        IntStream.range(0, keys.size()).forEach(index::add);
        return index;
    }

    private void add(Record slice) {
        if (!begun) {
            begin(slice);
        }
        Value sliceIds = slice.get("ids");
        Value sliceKeys = slice.get("keys");
        withoutKey += slice.get("withoutKey").asLong();
        for (int row = 0; row < sliceIds.size(); row++) {
            long id = sliceIds.get(row).asLong();
            if (prefix == null) {
                add(id, sliceKeys.get(row).asObject());
            } else if (only == null || only.contains(prefix + id)) {
                ids.add(id);
            }
        }
    }

    private void add(long id, Object key) {
        if (only == null || only.contains(key)) {
            ids.add(id);
            keys.add(key);
        }
    }

    private void begin(Record slice) {
        begun = true;
        long total = slice.get("total").asLong();
        for (int i = 0; i < wanted.order().size(); i++) {
            requireOrdered(wanted.order().get(i), slice.get("order").get(i), total);
        }
        long most =
                wanted.only() == null ? total : Math.min(total, wanted.only().size());
        // A column that widens has both its forms for a moment.
        memory.reserve(most * (slice.get("highestId").asLong() > Integer.MAX_VALUE ? 12 : 4));
        ids = new LongColumn(Math.toIntExact(most));
    }

    private WorkItemTable table() {
        if (wanted.key() != null && only == null) {
            requireOnAll(wanted.key(), ids.size(), ids.size() + withoutKey);
        }
        return new WorkItemTable(ids, prefix == null ? keys.toList() : elementIds(prefix, ids));
    }

    private static List<Object> elementIds(String prefix, LongColumn ids) {
        return new LazyList<>(ids.size(), row -> prefix + ids.get(row));
    }

    /** Cypher sorts values of different types by their type, so the least and the greatest then do not compare. */
    private static void requireOrdered(String property, Value survey, long items) {
        requireOnAll(property, survey.get(0).asLong(), items);
        if (!survey.get(1).asBoolean(false)) {
            throw new InvalidValuesException(
                    "The work items cannot be ordered by '%s', since %s and %s do not compare. Store values of one type."
                            .formatted(property, survey.get(2), survey.get(3)));
        }
    }

    private static void requireOnAll(String property, long having, long items) {
        if (having < items) {
            throw new InvalidValuesException(
                    "%d of %d work items have no '%s'. Check its spelling, set it, or leave them out with where(...)."
                            .formatted(items - having, items, property));
        }
    }

    private static void requireUnique(String property, List<Object> keys, ClientMemory memory) {
        ListIndex seen = new ListIndex(keys, memory);
        for (int row = 0; row < keys.size(); row++) {
            if (!seen.add(row)) {
                throw new InvalidValuesException(
                        "Several work items have the '%s' %s, so a rerun could not tell them apart. Identify them by a unique property."
                                .formatted(property, keys.get(row)));
            }
        }
    }
}
