package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.springframework.dao.DataAccessException;

/**
 * Reads the keys of a large graph by one scan of its labels while the algorithm runs, which takes half the work of
 * reading them by id. It only ever saves lookups: a node that it lacks, for whatever reason, is read by its id.
 */
public final class NodeScan implements AutoCloseable {

    private static final Log log = LogFactory.getLog(NodeScan.class);

    private static final int BLOCK_BITS = 15;
    private static final int FEWEST_NODES = 1 << BLOCK_BITS;

    /** The server holds all scanned values in memory, so the scan takes only numbers and short texts, whose size is known. */
    private static final String IS_SMALL = "coalesce(%1$s <= 1e308, CASE WHEN %1$s >= '' THEN size(%1$s) <= 64 END)";

    /** A far cheaper test for values that seem to be texts. It fails the scan if one is a number. */
    private static final String IS_SHORT_TEXT = "size(%s) <= 64";

    private static final long BYTES_PER_ID = 32;
    private static final long BYTES_PER_VALUE = 160;

    /** An older scan is discarded: nodes may have been deleted since, and after so long a run the lookups hardly count. */
    private static final Duration MAX_AGE = Duration.ofSeconds(5);

    private final Store store;
    private final List<String> expressions;
    private final Map<Long, Block> blocks = new HashMap<>();

    private @Nullable Call call;
    private @Nullable CompletableFuture<List<Record>> answer;
    private long startedAt;
    private long latestNumber = -1;
    private @Nullable Block latest;

    public NodeScan(Store store, List<String> expressions) {
        this.store = store;
        this.expressions = expressions;
    }

    /** Returns the scan of these labels, or null if it would not pay for a graph with this many of their nodes. */
    public @Nullable Plan plan(Supplier<List<String>> graphLabels, long projected) {
        if (projected < FEWEST_NODES) {
            return null;
        }
        // With many labels, all nodes are scanned or none.
        List<String> named = graphLabels.get();
        List<String> labels = (named.size() > SelectionTable.FEW ? List.of(Projection.ALL) : named)
                .stream()
                        .map(label -> label.equals(Projection.ALL) ? "" : Identifiers.quote(label))
                        .toList();
        String nodes = "MATCH " + pattern(String.join("|", labels));
        String counts = labels.stream()
                .map(label -> " + COUNT { " + pattern(label) + " }")
                .collect(Collectors.joining());
        Record survey = store.calls()
                .single(Statement.of("RETURN 0%s, COLLECT { %s WITH n LIMIT 100 %s RETURN [%s] }"
                        .formatted(counts, nodes, smallValues(index -> false), each("%s", ", "))));
        long stored = survey.get(0).asLong();
        List<Value> sample = survey.get(1).asList(values -> values);
        if (sample.isEmpty() || 2 * stored > 3 * projected) {
            return null;
        }
        IntPredicate isText =
                index -> sample.stream().allMatch(values -> values.get(index).asObject() instanceof String);
        return new Plan(
                nodes + " " + smallValues(isText), stored * (BYTES_PER_ID + BYTES_PER_VALUE * expressions.size()));
    }

    /** Takes the scan's answer, once the algorithm has given its first rows. */
    public void await() {
        CompletableFuture<List<Record>> pending = answer;
        answer = null;
        if (pending != null && Waits.since(startedAt).compareTo(MAX_AGE) < 0) {
            store.await(pending).forEach(row -> blocks.put(row.get("block").asLong(), Block.of(row)));
        }
        close();
    }

    public NodeGroup.@Nullable Slot find(long id) {
        if (id >> BLOCK_BITS != latestNumber) {
            latestNumber = id >> BLOCK_BITS;
            latest = blocks.get(latestNumber);
        }
        return latest == null ? null : latest.find(id);
    }

    @Override
    public void close() {
        if (call != null) {
            call.close();
        }
    }

    /** Starts the scan, and returns its call. */
    public Call start(Plan plan) {
        Statement statement = Statement.of(
                """
                %s
                WITH id / %d AS block, collect(id) AS ids%s
                RETURN block, ids[0] AS first, ids[-1] AS last, CASE WHEN ids <> range(ids[0], ids[-1]) THEN ids END AS ids, [%s] AS fields""".formatted(plan.rows(), 1 << BLOCK_BITS, each(", collect(%1$s) AS %1$s", ""), each("%s", ", ")));
        Call scan = store.calls().read(Calls.ALL, Cancellation.NEVER);
        call = scan;
        startedAt = System.nanoTime();
        answer = store.inBackground(() -> {
            try (scan) {
                return scan.list(statement);
            } catch (DataAccessException failure) {
                log.debug("The scan failed, so nodes are read by their ids", failure);
                return List.of();
            }
        });
        return scan;
    }

    /** Keeps the nodes whose values are all small. That excludes nulls, so the collected lists have the same length. */
    private String smallValues(IntPredicate looksLikeText) {
        StringBuilder values = new StringBuilder("WITH id(n) AS id");
        StringBuilder tests = new StringBuilder(" WHERE true");
        for (int index = 0; index < expressions.size(); index++) {
            values.append(", %s AS v%d".formatted(expressions.get(index), index));
            tests.append(" AND ").append((looksLikeText.test(index) ? IS_SHORT_TEXT : IS_SMALL).formatted("v" + index));
        }
        return values.append(tests).toString();
    }

    private String each(String template, String separator) {
        return IntStream.range(0, expressions.size())
                .mapToObj(index -> template.formatted("v" + index))
                .collect(Collectors.joining(separator));
    }

    private static String pattern(String labels) {
        return labels.isEmpty() ? "(n)" : "(n:" + labels + ")";
    }

    /** The Cypher that gives a scan its rows, and the memory that the server needs to hold them. */
    public record Plan(String rows, long bytes) {}

    /** The scanned nodes whose ids share their high bits. Their ids are left out if they run from first to last. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Block(long first, long last, long @Nullable [] ids, Value[] fields) implements NodeGroup {

        static Block of(Record row) {
            Value ids = row.get("ids");
            return new Block(
                    row.get("first").asLong(),
                    row.get("last").asLong(),
                    ids.isNull()
                            ? null
                            : IntStream.range(0, ids.size())
                                    .mapToLong(at -> ids.get(at).asLong())
                                    .toArray(),
                    row.get("fields").asList(field -> field).toArray(Value[]::new));
        }

        /** Scans give ascending ids. If one does not, the search may miss a node, but never finds a wrong one. */
        @Nullable
        Slot find(long id) {
            if (id < first || id > last) {
                return null;
            }
            int place = ids == null ? (int) (id - first) : Arrays.binarySearch(ids, id);
            return place < 0 ? null : new Slot(this, place);
        }

        @Override
        public boolean isGone(int place) {
            return false;
        }

        @Override
        public Value read(int place, int expression) {
            return fields[expression].get(place);
        }
    }
}
