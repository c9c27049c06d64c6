package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.ServerErrors;
import io.github.gdsspring.internal.server.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.springframework.dao.DataAccessException;

/**
 * Writes the nodes that differ from a result, in transactions that each leave a node wholly old or wholly new. They run
 * in turn: a commit locks the ends of its relationships, which are the sources that another batch would hold.
 */
record LayerWriter(OpenGraph graph, Result result, LayerStore store, Changes changes) {

    private static final int ATTEMPTS = 8;

    /** Takes the nodes to write, each with the number of its changes. */
    void write(Map<Long, Integer> dirty, int batchSize) {
        long start = System.nanoTime();
        List<Long> batch = new ArrayList<>();
        int size = 0;
        int done = 0;
        for (Map.Entry<Long, Integer> node : dirty.entrySet()) {
            batch.add(node.getKey());
            size += node.getValue();
            if (++done == dirty.size() || size >= batchSize) {
                writeBatch(batch);
                graph.engineGraph()
                        .progress()
                        .report("Writing " + result.layer().name(), 100.0 * done / dirty.size(), start);
                batch = new ArrayList<>();
                size = 0;
            }
        }
    }

    /** A batch compares afresh under its locks, so it can safely be tried again after a clash with other writers. */
    private void writeBatch(List<Long> nodes) {
        for (int attempt = 1; ; attempt++) {
            try (Call transaction = graph.writer().write(Cancellation.NEVER)) {
                Map<Long, List<Entry>> stored = store.read(nodes, true, transaction::inTransaction);
                List<Difference> differences = stored.entrySet().stream()
                        .map(node -> Difference.between(node.getKey(), node.getValue(), result.at(node.getKey())))
                        .toList();
                long endsGone = store.write(differences, transaction);
                graph.lease().confirmMayWrite();
                transaction.commit();
                changes.addWritten(differences, endsGone);
                changes.addDeleted(nodes, stored.keySet());
                return;
            } catch (DataAccessException failure) {
                if (attempt == ATTEMPTS
                        || !(ServerErrors.isDeadlock(failure) || ServerErrors.isConcurrentDeletion(failure))) {
                    throw failure;
                }
                Waits.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(20L << attempt)));
            }
        }
    }
}
