package io.github.gdsspring.internal.rows;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.rows.NodeGroup.Slot;
import io.github.gdsspring.internal.server.Server;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.Type;
import org.neo4j.driver.types.TypeSystem;

/** The nodes that one statement reads by their ids. */
final class NodeLookup implements NodeGroup {

    /** collect drops nulls, so a missing property travels as a map, which no property can be. */
    private static final Type MISSING = TypeSystem.getDefault().MAP();

    private long[] ids = new long[64];
    private int count;
    private boolean consecutive = true;
    private CompletableFuture<List<Record>> answer = CompletableFuture.completedFuture(List.of());
    private Value fields = Values.NULL;

    /** Where each node that was asked for is in the answer, or -1; null if each is where it was asked for. */
    private int @Nullable [] positions;

    /** Not gds.util.asNodes, which silently drops a deleted node, shifting every later key. */
    static Statement statement(List<String> expressions) {
        return Statement.of("""
                MATCH (n) WHERE id(n) IN coalesce($ids, range($first, $last))
                WITH [collect(id(n))%s] AS fields
                RETURN CASE WHEN fields[0] <> coalesce($ids, range($first, $last)) THEN fields[0] END, fields[1..]""".formatted(expressions.stream()
                .map(", collect(coalesce(%s, {}))"::formatted)
                .collect(Collectors.joining())));
    }

    Slot add(long id) {
        if (count == ids.length) {
            ids = Arrays.copyOf(ids, 4 * count);
        }
        ids[count] = id;
        consecutive &= id == ids[0] + count;
        return new Slot(this, count++);
    }

    void send(Statement statement, HeldGraph graph) {
        if (count > 0) {
            answer = graph.calls()
                    .server()
                    .queryAsync(
                            graph.scope(),
                            statement
                                    .with("ids", consecutive ? null : Arrays.copyOf(ids, count))
                                    .with("first", ids[0])
                                    .with("last", ids[count - 1]));
        }
    }

    void await(Runnable watch) {
        Server.await(answer, watch).forEach(this::accept);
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

    private int position(int place) {
        return positions == null ? place : positions[place];
    }
}
