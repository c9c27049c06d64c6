package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.ServerErrors;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.Type;
import org.neo4j.driver.types.TypeSystem;
import org.springframework.dao.DataAccessException;

/** The nodes that one statement reads by their ids. */
public final class NodeLookup implements NodeGroup {

    /** collect drops nulls, so a missing property travels as a map, which no property can be. */
    private static final Type MISSING = TypeSystem.getDefault().MAP();

    private static final Type WHOLE = TypeSystem.getDefault().NODE();

    private static final Statement EXISTING = Statement.of("MATCH (n) WHERE id(n) IN $ids RETURN collect(id(n))");

    private final Calls calls;
    private final Statement statement;

    private long[] ids = new long[64];
    private int count;
    private boolean consecutive = true;
    private CompletableFuture<List<Record>> answer = CompletableFuture.completedFuture(List.of());
    private Value fields = Values.NULL;

    /** Where each node that was asked for is in the answer, or -1; null if each is where it was asked for. */
    private int @Nullable [] positions;

    public NodeLookup(Store store, Statement statement) {
        this.calls = store.calls();
        this.statement = statement;
    }

    /** Reads these expressions of each node {@code n}. GDS's asNodes would drop a deleted one, shifting every later key. */
    public static Statement statement(List<String> expressions) {
        return Statement.of("""
                MATCH (n) WHERE id(n) IN coalesce($ids, range($first, $last))
                WITH [collect(id(n))%s] AS fields
                RETURN CASE WHEN fields[0] <> coalesce($ids, range($first, $last)) THEN fields[0] END, fields[1..]""".formatted(expressions.stream()
                .map(", collect(coalesce(%s, {}))"::formatted)
                .collect(Collectors.joining())));
    }

    public Slot add(long id) {
        if (count == ids.length) {
            ids = Arrays.copyOf(ids, 4 * count);
        }
        ids[count] = id;
        consecutive &= id == ids[0] + count;
        return new Slot(this, count++);
    }

    public void send() {
        if (count > 0) {
            answer = calls.database()
                    .queryAsync(statement
                            .with("ids", consecutive ? null : Arrays.copyOf(ids, count))
                            .with("first", ids[0])
                            .with("last", ids[count - 1]));
        }
    }

    public void await() {
        awaitAnswer().forEach(this::accept);
        recheckDoubtful();
    }

    @Override
    public boolean isGone(int place) {
        return position(place) < 0;
    }

    @Override
    public Value read(int place, int expression) {
        Value value = fields.get(expression).get(position(place));
        return value.type().equals(MISSING) ? Values.NULL : value;
    }

    /** The statement can fail on a node that has just been deleted, so it is repeated, at most once for each node. */
    private List<Record> awaitAnswer() {
        for (int failures = 0; ; failures++) {
            try {
                return Database.await(answer, calls.cancellation());
            } catch (DataAccessException failure) {
                if (!ServerErrors.isConcurrentDeletion(failure) || failures == count) {
                    throw failure;
                }
                send();
            }
        }
    }

    private void accept(Record row) {
        fields = row.get(1);
        Value found = row.get(0);
        if (!found.isNull()) {
            Map<Long, Integer> byId = new HashMap<>();
            found.values().forEach(id -> byId.put(id.asLong(), byId.size()));
            positions = Arrays.stream(ids, 0, count)
                    .mapToInt(id -> byId.getOrDefault(id, -1))
                    .toArray();
        }
    }

    /** A node that is deleted while it is being read seems to lack properties, so such nodes are looked up again. */
    private void recheckDoubtful() {
        int[] doubtful = IntStream.range(0, count).filter(this::isDoubtful).toArray();
        if (doubtful.length == 0) {
            return;
        }
        long[] doubtfulIds =
                Arrays.stream(doubtful).mapToLong(place -> ids[place]).toArray();
        Set<Long> remaining = Set.copyOf(
                calls.single(EXISTING.with("ids", doubtfulIds)).get(0).asList(Value::asLong));
        int[] confirmed = IntStream.range(0, count).map(this::position).toArray();
        Arrays.stream(doubtful)
                .filter(place -> !remaining.contains(ids[place]))
                .forEach(place -> confirmed[place] = -1);
        positions = confirmed;
    }

    private boolean isDoubtful(int place) {
        for (int expression = 0; expression < fields.size() && !isGone(place); expression++) {
            Type type = fields.get(expression).get(position(place)).type();
            if (type.equals(MISSING) || type.equals(WHOLE)) {
                return true;
            }
        }
        return false;
    }

    private int position(int place) {
        return positions == null ? place : positions[place];
    }
}
