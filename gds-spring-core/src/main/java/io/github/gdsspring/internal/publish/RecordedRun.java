package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.result.ResultLock;
import io.github.gdsspring.internal.store.result.ResultName;
import io.github.gdsspring.internal.store.result.ResultRecord;
import io.github.gdsspring.publish.Shape;
import io.github.gdsspring.publish.StoredResult;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One run's dealings with its records. It takes their lock, marks them unfinished before its first write, and marks them
 * finished after its last. A run that ends before {@link #begin} is not recorded.
 */
final class RecordedRun implements AutoCloseable {

    private final Publisher publisher;
    private final Work work;
    private final Layer layer;
    private final ReplaceScope scope;
    private final List<Ownership.Claim> claims;
    private final Instant startedAt = Instant.now();

    private @Nullable ResultLock lock;
    private boolean begun;

    RecordedRun(Publisher publisher, Work work, Layer layer, ReplaceScope scope, List<Ownership.Claim> claims) {
        this.publisher = publisher;
        this.work = work;
        this.layer = layer;
        this.scope = scope;
        this.claims = claims;
    }

    /** Waits until no other run stores under these names, and returns their records, in the order of the names. */
    List<ResultRecord> lock() {
        if (lock == null) {
            lock = ResultLock.acquire(
                    store().calls(), claims.stream().map(Ownership.Claim::name).toList());
            for (int i = 0; i < claims.size(); i++) {
                claim(lock.records().get(i), claims.get(i));
            }
        }
        return lock.records();
    }

    /** Saves the records with this run as unfinished, unless that has been done. */
    void begin() {
        if (!begun) {
            lock().forEach(record -> record.setLastRun(describe(null)));
            save();
            begun = true;
        }
    }

    /** Takes the shape of each name's result, in their order. */
    void finish(List<Shape> shapes) {
        List<ResultRecord> records = lock();
        publisher.open().lease().confirm();
        for (int i = 0; i < records.size(); i++) {
            ResultRecord record = records.get(i);
            record.setLastRun(describe(shapes.get(i)));
            if (work.replaces()
                    && !record.labels().isEmpty()
                    && scope.wholeLabels().containsAll(record.labels())) {
                record.clearUnfinished();
            }
            Set<String> labels = new HashSet<>(record.labels());
            labels.addAll(scope.namedLabels());
            publisher.settings().entities().warnIfWritable(record.name(), labels);
        }
        save();
    }

    /** Returns the writer of this run's batches, with as many transactions at once as the user or the caller wants. */
    BatchWriter writer(int transactions) {
        lock();
        return new BatchWriter(
                publisher,
                Objects.requireNonNull(lock),
                layer.name(),
                Objects.requireNonNullElse(work.writers(), transactions));
    }

    Store store() {
        return publisher.open().writer();
    }

    /** Gives the lock up. It can be taken again. */
    void unlock() {
        if (lock != null) {
            lock.close();
            lock = null;
        }
    }

    @Override
    public void close() {
        unlock();
    }

    private void claim(ResultRecord record, Ownership.Claim claim) {
        record.cover(claim.labels(), claim.scopes());
        ResultName name = record.name();
        if (name.kind() == StoredResult.Kind.RELATIONSHIPS) {
            record.addRelationshipProperties(layer.properties());
        }
        // Integers that bypass the counter: this run's own, or those of nodes that the record cannot cover.
        boolean bypassed =
                !layer.communities().containsKey(name.name()) || !claim.scopes().isEmpty();
        if (name.kind() == StoredResult.Kind.PROPERTY && bypassed) {
            record.setUncountedIds(true);
        }
        if (name.kind() == StoredResult.Kind.PROPERTY) {
            LastingIds.claim(record, work, layer, scope, store());
        }
    }

    private void save() {
        Objects.requireNonNull(lock).save();
    }

    private StoredResult.Run describe(@Nullable Shape shape) {
        return new StoredResult.Run(
                store().calls().owner().application(),
                publisher.open().lease().jobName(),
                publisher.graph().prefix(),
                work.verb(),
                work.procedure(),
                work.replaces() ? scope.describe() : scope.describe() + ", by " + work.verb(),
                startedAt,
                shape == null ? null : Instant.now(),
                shape);
    }
}
