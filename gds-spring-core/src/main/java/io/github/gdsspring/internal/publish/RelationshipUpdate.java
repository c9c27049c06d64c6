package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.publish.BatchWriter.Batch;
import io.github.gdsspring.internal.store.result.StoredRelationships;
import io.github.gdsspring.publish.CommunityCounts;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.Shape;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Brings relationships in line with a result. The run's lock keeps other runs out and its lease keeps ids from being reused,
 * so what was compared need not be read again, and no node is locked but by a commit.
 */
final class RelationshipUpdate {

    private static final int RELATIONSHIPS_READ_AT_ONCE = 16_000;
    private static final int MOST_NODES_READ_AT_ONCE = 4_000;
    private static final int MOST_CHANGES_PER_BATCH = 10_000;
    private static final int LEAST_NODES_PER_BATCH = 100;
    private static final int TRANSACTIONS = 4;

    /** What the driver takes for a relationship on its way. Those of one node travel together. */
    private static final long BYTES_IN_TRANSIT = 160;

    private static final long BYTES_PER_DELETION = 30;

    private final Result result;
    private final RecordedRun run;
    private final StoredRelationships stored;
    private final RelationshipChanges changes;

    private long created;
    private long changed;
    private long removed;
    private long lost;

    RelationshipUpdate(Result result, RecordedRun run, StoredRelationships stored) {
        this.result = result;
        this.run = run;
        this.stored = stored;
        this.changes = new RelationshipChanges(result, stored.properties().size());
    }

    /** Compares, passes the gates, writes and records. */
    static PublishSummary replace(Result result, ReplaceScope scope, ReplaceOptions options, RecordedRun run) {
        NodeSet withRow = NodeSet.of(result.sources());
        // What an earlier run stored under another property's name would be stale.
        Set<String> properties = new LinkedHashSet<>(result.layer().properties());
        properties.addAll(run.lock().get(0).relationshipProperties());
        RelationshipUpdate update = new RelationshipUpdate(
                result,
                run,
                new StoredRelationships(run.store(), result.layer().name(), List.copyOf(properties), null));
        NodeSet all = scope.nodes(withRow);
        update.compare(all);
        Shape shape = new Shape(result.size(), withRow.size(), all.size(), result.meanScore(), 0);
        Shape previous = update.changes.oldShape(all.size());
        Gates.check(options, result.layer().name(), shape, previous::count);
        update.write(options.batchSize(), all.size());
        run.finish(List.of(shape));
        return update.summary(CommunityCounts.NONE, shape, previous);
    }

    /** Adds all of the result beside what is stored. */
    static PublishSummary append(Result result, RecordedRun run) {
        Layer layer = result.layer();
        RelationshipUpdate update = new RelationshipUpdate(
                result, run, new StoredRelationships(run.store(), layer.name(), layer.properties(), null));
        long nodes = NodeSet.of(result.sources()).size();
        update.prepare();
        update.changes.appendAll();
        update.write(null, nodes);
        Shape shape = new Shape(result.size(), nodes, nodes, result.meanScore(), 0);
        run.finish(List.of(shape));
        return update.summary(CommunityCounts.NONE, shape, update.changes.oldShape(nodes));
    }

    /** Reads what is stored at these nodes, among which are all starts of the result. */
    void compare(NodeSet nodes) {
        prepare();
        long ofType = stored.count();
        if (ofType == 0) {
            changes.appendAll();
            return;
        }
        // The count of the whole type is a good enough bound, unless it is far above the result's.
        long most = ofType <= 2L * result.size() ? ofType : stored.countAt(nodes);
        result.memory().reserve(BYTES_PER_DELETION * Math.max(0, most - result.size()));
        long perNode = Math.max(1, most / Math.max(1, nodes.size()));
        int partSize = (int) Math.max(1, Math.min(MOST_NODES_READ_AT_ONCE, RELATIONSHIPS_READ_AT_ONCE / perNode));
        stored.forEachPart(nodes, partSize, changes::compare);
    }

    /**
     * A commit locks both ends of its relationships, and a transaction of the application's that holds one of them and
     * wants another can deadlock with it. The chance grows with the square of the number of nodes that a batch locks
     * and falls with the number of all, hence the square root.
     */
    void write(@Nullable Integer batchSize, long nodes) {
        if (changes.size() == 0) {
            return;
        }
        run.begin();
        int mostChanges = Objects.requireNonNullElse(batchSize, MOST_CHANGES_PER_BATCH);
        int mostNodes = batchSize != null
                ? Integer.MAX_VALUE
                : Math.max(LEAST_NODES_PER_BATCH, (int) (2 * Math.sqrt((double) nodes)));
        IntArrayList bounds = IntArrayList.of(0);
        while (bounds.topInt() < changes.size()) {
            bounds.add(changes.endOfBatch(bounds.topInt(), mostChanges, mostNodes));
        }
        Iterator<Batch<Written>> batches = IntStream.range(1, bounds.size())
                .mapToObj(i -> batch(bounds.getInt(i - 1), bounds.getInt(i)))
                .iterator();
        run.writer(TRANSACTIONS).write(batches, changes.size(), written -> true, written -> {
            created += written.created();
            lost += written.slice().createdRows().length - written.created();
            changed += written.slice().updated().length;
            removed += written.slice().deleted().length;
        });
    }

    PublishSummary summary(CommunityCounts communities, Shape shape, Shape previous) {
        return new PublishSummary(
                stored.type(),
                created,
                changed,
                removed,
                changes.unchanged(),
                result.deletedRows() + lost,
                result.zeroVectors(),
                communities,
                shape,
                previous);
    }

    private void prepare() {
        result.sortBySource();
        int most = 0;
        for (int row = 0, first = 0; row < result.size(); row++) {
            first = result.sources().get(row) == result.sources().get(first) ? first : row;
            most = Math.max(most, row - first + 1);
        }
        result.memory().reserve(most * (BYTES_IN_TRANSIT + 4 * result.bytesPerRow()));
    }

    private Batch<Written> batch(int from, int to) {
        return new Batch<>(to - from, transaction -> {
            RelationshipChanges.Slice slice = changes.slice(from, to);
            int properties = stored.properties().size();
            stored.delete(transaction, slice.deleted());
            stored.update(transaction, slice.updated(), result.values(properties, slice.updatedRows()));
            long made = stored.create(
                    transaction,
                    IntStream.of(slice.createdRows())
                            .mapToLong(result.sources()::get)
                            .toArray(),
                    IntStream.of(slice.createdRows())
                            .mapToLong(result.targets()::get)
                            .toArray(),
                    result.values(properties, slice.createdRows()));
            return new Written(slice, made);
        });
    }

    private record Written(RelationshipChanges.Slice slice, long created) {}
}
