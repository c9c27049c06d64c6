package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.column.ValueColumn;
import io.github.gdsspring.internal.publish.BatchWriter.Batch;
import io.github.gdsspring.internal.store.result.Holders;
import io.github.gdsspring.internal.store.result.PropertyWrites;
import io.github.gdsspring.internal.store.result.PropertyWrites.Tally;
import io.github.gdsspring.internal.store.result.ResultRecord;
import io.github.gdsspring.publish.CommunityCounts;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.Shape;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Brings node properties in line with a result: settles its community ids, passes the gates, writes, and records. */
record PropertyUpdate(Result result, ReplaceScope scope, ReplaceOptions options, RecordedRun run) {

    static final int BATCH_SIZE = 10_000;

    /** Enough to keep the server busy while some wait for the network or the disk. */
    private static final int TRANSACTIONS = 3;

    private static final long NUMBERS_PER_BATCH = 640_000;

    PublishSummary apply() {
        Layer layer = result.layer();
        NodeSet withRow = NodeSet.of(result.sources());
        List<ResultRecord> records = run.lock();
        NodeSet all = scope.nodes(withRow);
        NodeSet others = all.andNot(withRow);
        SortedMap<Integer, CommunityIds.Outcome> communities = new TreeMap<>();
        for (int i = 0; i < records.size(); i++) {
            if (layer.communities().containsKey(layer.properties().get(i))) {
                communities.put(
                        i,
                        CommunityIds.assign(
                                result, i, others, scope, options.keepsOthers(), records.get(i), run.store()));
            }
        }
        CommunityIds.Outcome first = communities.isEmpty()
                ? new CommunityIds.Outcome(CommunityCounts.NONE, 0, 0, new BitSet())
                : Objects.requireNonNull(communities.get(communities.firstKey()));
        BitSet empty = result.emptyRows();
        long count = (long) result.size() - empty.cardinality();
        Shape shape = new Shape(count, count, all.size(), result.meanScore(), first.now());
        Gates.check(options, layer.name(), shape, () -> Holders.count(run.store(), all, layer.names()));

        BitSet rows = new BitSet();
        rows.set(0, result.size());
        rows.andNot(empty);
        if (records.size() == 1) {
            rows.andNot(first.same());
        }
        empty.stream().forEach(row -> others.add(result.sources().get(row)));
        if (!rows.isEmpty() || !others.isEmpty()) {
            run.begin();
        }
        PropertyWrites writes = new PropertyWrites(layer.properties(), result.scoreIndex());
        Tally set = write(writes, rows);
        Tally cleared = clear(writes, others, batchSize(), run);
        run.finish(IntStream.range(0, records.size())
                .mapToObj(i -> shapeOf(i, shape, communities.get(i)))
                .toList());

        long known = count - rows.cardinality();
        Tally old = set.plus(cleared);
        Shape previous = new Shape(
                known + old.held(),
                known + old.held(),
                all.size(),
                old.scoreSum() / (double) old.scores(),
                first.before());
        return new PublishSummary(
                layer.name(),
                set.found() - set.held(),
                set.held() - set.same(),
                cleared.held(),
                known + set.same(),
                result.deletedRows() + rows.cardinality() - set.found(),
                result.zeroVectors(),
                first.counts(),
                shape,
                previous);
    }

    /** Removes the properties from some nodes. */
    static Tally clear(PropertyWrites writes, NodeSet nodes, int batchSize, RecordedRun run) {
        Iterator<Batch<Tally>> batches =
                Batch.each(nodes.inParts(batchSize), (transaction, part) -> writes.clear(transaction, part));
        return total(batches, nodes.size(), run);
    }

    private Tally write(PropertyWrites writes, BitSet rows) {
        Result.OnServer onServer = result.onServer();
        NodeSet positions = new NodeSet();
        rows.stream().forEach(positions::add);
        Iterator<Batch<Tally>> batches = Batch.each(positions.inParts(batchSize()), (transaction, part) -> {
            int[] ofPart = LongStream.of(part).mapToInt(row -> (int) row).toArray();
            long[] nodes = IntStream.of(ofPart).mapToLong(result.sources()::get).toArray();
            return onServer != null
                    ? writes.copy(transaction, nodes, onServer.expression())
                    : writes.write(
                            transaction,
                            nodes,
                            result.values(writes.properties().size(), ofPart));
        });
        return total(batches, rows.cardinality(), run);
    }

    private static Tally total(Iterator<Batch<Tally>> batches, long nodes, RecordedRun run) {
        AtomicReference<Tally> total = new AtomicReference<>(Tally.NONE);
        run.writer(TRANSACTIONS)
                .write(
                        batches,
                        nodes,
                        tally -> tally.same() < tally.found(),
                        tally -> total.accumulateAndGet(tally, Tally::plus));
        return Objects.requireNonNull(total.get());
    }

    /** Vectors that travel get smaller batches than those which do not, since the driver boxes each number. */
    private int batchSize() {
        Result.OnServer onServer = result.onServer();
        long weight = onServer != null ? onServer.dimension() : 2 * result.bytesPerRow();
        return Objects.requireNonNullElse(options.batchSize(), (int)
                Math.max(1, Math.min(BATCH_SIZE, NUMBERS_PER_BATCH / Math.max(1, weight))));
    }

    private Shape shapeOf(int property, Shape whole, CommunityIds.@Nullable Outcome communities) {
        if (result.layer().properties().size() == 1) {
            return whole;
        }
        ValueColumn column = result.column(property);
        return new Shape(
                column.count(),
                column.count(),
                whole.nodesInScope(),
                communities == null ? column.mean() : Double.NaN,
                communities == null ? 0 : communities.now());
    }
}
