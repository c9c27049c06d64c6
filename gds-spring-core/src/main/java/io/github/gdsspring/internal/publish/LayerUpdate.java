package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Errors;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.Shape;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import org.neo4j.driver.Record;
import org.springframework.dao.DataAccessException;

/** Brings the stored layer in line with a result: reads all of it, judges, and then writes the nodes that differ. */
final class LayerUpdate {

    private static final int NODES_READ_AT_ONCE = 4_000;
    private static final int PARTS_AHEAD = 3;
    private static final int ATTEMPTS = 8;

    private final HeldGraph graph;
    private final Result result;
    private final LayerStore store;
    private final boolean appends;
    private final ShapeTally oldShape;
    private final ShapeTally newShape;

    /** The nodes to write, each with the number of its changes. */
    private final Map<Long, Integer> dirty = new LinkedHashMap<>();

    private long created;
    private long changed;
    private long removed;
    private long unchanged;
    private long deletedRows;

    LayerUpdate(HeldGraph graph, Result result, boolean appends) {
        this.graph = graph;
        this.result = result;
        this.appends = appends;
        this.store = new LayerStore(result.layer());
        this.oldShape = new ShapeTally(result.layer());
        this.newShape = new ShapeTally(result.layer());
        this.deletedRows = result.deletedRows();
    }

    static List<List<Long>> inParts(Set<Long> nodes) {
        List<Long> sorted = nodes.stream().sorted().toList();
        List<List<Long>> parts = new ArrayList<>();
        for (int start = 0; start < sorted.size(); start += NODES_READ_AT_ONCE) {
            parts.add(sorted.subList(start, Math.min(sorted.size(), start + NODES_READ_AT_ONCE)));
        }
        return parts;
    }

    /** Compares the nodes in scope with the result, without writing. */
    void compare(Set<Long> scope) {
        Entry sample = result.sources().stream()
                .flatMap(source -> result.at(source).stream())
                .findAny()
                .orElse(null);
        Set<Long> oldEnds = new HashSet<>();
        List<List<Long>> parts = inParts(scope);
        Deque<CompletableFuture<Map<Long, List<Entry>>>> ahead = new ArrayDeque<>();
        for (int index = 0; index < parts.size(); index++) {
            while (ahead.size() < PARTS_AHEAD && index + ahead.size() < parts.size()) {
                List<Long> next = parts.get(index + ahead.size());
                ahead.add(CompletableFuture.supplyAsync(
                        () -> read(next, false, graph.writerCalls()::list), graph.instance()::background));
            }
            List<Long> part = parts.get(index);
            Map<Long, List<Entry>> stored = Waits.await(ahead.remove(), graph::check);
            stored.forEach((source, entries) -> {
                oldShape.add(entries);
                newShape.add(result.at(source));
                if (sample != null && !entries.isEmpty()) {
                    BusinessData.requireSameKind(result.layer(), entries.get(0), sample);
                }
                Difference difference = Difference.between(source, entries, result.at(source));
                if (difference.size() == 0) {
                    unchanged += difference.unchanged();
                } else {
                    dirty.put(source, difference.size());
                    difference.removed().forEach(entry -> oldEnds.add(entry.target));
                }
            });
            countDeleted(part, stored);
        }
        if (result.layer().isRelationships() && !oldEnds.isEmpty()) {
            Set<Long> newEnds = new HashSet<>();
            result.sources().forEach(source -> result.at(source).forEach(entry -> newEnds.add(entry.target)));
            oldEnds.removeAll(newEnds);
            BusinessData.requireSameEnds(result.layer(), oldEnds, newEnds, graph.writerCalls());
        }
    }

    Shape oldShape() {
        return oldShape.shape();
    }

    Shape newShape() {
        return newShape.shape();
    }

    PublishSummary write(int batchSize) {
        long start = System.nanoTime();
        List<Long> batch = new ArrayList<>();
        int changes = 0;
        int done = 0;
        for (Map.Entry<Long, Integer> node : dirty.entrySet()) {
            batch.add(node.getKey());
            changes += node.getValue();
            if (++done == dirty.size() || changes >= batchSize) {
                writeBatch(batch);
                graph.report("Writing " + result.layer().name(), 100.0 * done / dirty.size(), start);
                batch = new ArrayList<>();
                changes = 0;
            }
        }
        return new PublishSummary(
                result.layer().name(),
                created,
                changed,
                removed,
                unchanged,
                deletedRows,
                result.zeroVectors(),
                newShape(),
                oldShape());
    }

    /** A batch compares afresh under its locks, so it can safely be tried again after a clash with other writers. */
    private void writeBatch(List<Long> nodes) {
        for (int attempt = 1; ; attempt++) {
            try (Call transaction = graph.writerCalls().write(id -> () -> {})) {
                Map<Long, List<Entry>> stored = read(nodes, true, transaction::inTransaction);
                List<Difference> differences = stored.entrySet().stream()
                        .map(node -> Difference.between(node.getKey(), node.getValue(), result.at(node.getKey())))
                        .toList();
                long endsGone = store.write(differences, transaction);
                graph.confirmMayWrite();
                transaction.commit();
                count(differences, endsGone);
                countDeleted(nodes, stored);
                return;
            } catch (DataAccessException failure) {
                if (attempt == ATTEMPTS || !(Errors.isDeadlock(failure) || Errors.isConcurrentDeletion(failure))) {
                    throw failure;
                }
                Waits.sleep(Duration.ofMillis(ThreadLocalRandom.current().nextLong(20L << attempt)));
            }
        }
    }

    private Map<Long, List<Entry>> read(List<Long> nodes, boolean lock, Function<Statement, List<Record>> runner) {
        if (!appends) {
            return store.read(nodes, lock, runner);
        }
        Map<Long, List<Entry>> nothing = new LinkedHashMap<>();
        nodes.forEach(node -> nothing.put(node, List.of()));
        return nothing;
    }

    private void count(List<Difference> differences, long endsGone) {
        for (Difference difference : differences) {
            created += difference.created().size();
            changed += difference.changed().size();
            removed += difference.removed().size();
            unchanged += difference.unchanged();
        }
        created -= endsGone;
        deletedRows += endsGone;
    }

    private void countDeleted(List<Long> asked, Map<Long, List<Entry>> found) {
        deletedRows += asked.stream()
                .filter(node -> !found.containsKey(node))
                .mapToLong(node -> result.at(node).size())
                .sum();
    }
}
