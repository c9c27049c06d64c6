package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.publish.CommunityNodes;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/**
 * Reads and changes community nodes. One that a run has created or changed has {@code gdsPending} until that run has
 * reported it, so that a rerun can. One of a filtered scope has that scope as {@code gdsScope}.
 *
 * @param scope the run's scope in words if it has filters, and null otherwise
 */
public record StoredCommunities(
        Store store, CommunityNodes names, @Nullable String scope) {

    public static final long NO_PARENT = -1;

    /** Reads the community node of each member, in their order. A deleted member gives null, and one without any a null value. */
    public void forEachMembership(LongColumn members, Consumer<@Nullable Value> action) {
        new NodeReads(store).forEach(members, parent(), action);
    }

    /** Reads those of the community nodes that still exist. */
    public void forEach(NodeSet nodes, Consumer<Community> action) {
        String columns = "RETURN collect([id(n), %s, n.id, n.level, n.size, %s, n.gdsPending, n.gdsScope])"
                .formatted(parent(), members());
        new NodeReads(store)
                .forEachPart(
                        nodes.inParts(NodeReads.PART),
                        columns,
                        (ids, row) -> row.get(0)
                                .values()
                                .forEach(node -> action.accept(new Community(
                                        node.get(0).asLong(),
                                        node.get(1).asLong(NO_PARENT),
                                        integer(node.get(2)),
                                        integer(node.get(3)),
                                        integer(node.get(4)),
                                        node.get(5).asLong(),
                                        node.get(6).isNull()
                                                && (scope == null
                                                        || scope.equals(
                                                                node.get(7).asObject()))))));
    }

    /**
     * Returns this scope's community nodes that no member may lead to: those without any, and those of an interrupted run. A
     * node that lacks a run's properties is somebody else's, and stays.
     */
    public NodeSet leftovers() {
        String text = """
                MATCH (n:%s) WHERE (n.gdsPending IS NOT NULL OR (n.id IS NOT NULL AND n.level IS NOT NULL AND n.size IS NOT NULL
                  AND NOT EXISTS { (n)<-[:%s]-() }))
                  AND coalesce(n.gdsScope = $scope, true) RETURN collect(id(n))""".formatted(label(), type());
        NodeSet found = new NodeSet();
        new NodeReads(store)
                .single(Statement.of(text).with("scope", scope))
                .get(0)
                .values()
                .forEach(id -> found.add(id.asLong()));
        return found;
    }

    /** Creates a node for each pair of an id and a level, and returns the nodes in the same order. */
    public List<Long> create(Call transaction, List<long[]> communities) {
        String text = """
                UNWIND $rows AS row CREATE (n:%s {id: row[0], level: row[1], gdsPending: 'created', gdsScope: $scope})
                RETURN collect(id(n))""".formatted(label());
        return run(transaction, text, communities).asList(Value::asLong);
    }

    /** Takes rows of a node, its id, its level, and 1 if its members have changed. One whose id changes counts as new. */
    public long mark(Call transaction, List<long[]> communities) {
        String text = """
                UNWIND $rows AS row MATCH (n) WHERE id(n) = row[0]
                SET n.gdsPending = CASE WHEN coalesce(n.id <> row[1], true) THEN 'created'
                    ELSE coalesce(n.gdsPending, CASE row[3] WHEN 1 THEN 'changed' END) END
                SET n.id = row[1], n.level = row[2], n.gdsScope = coalesce($scope, n.gdsScope) RETURN count(*)""";
        return run(transaction, text, communities).asLong();
    }

    /** Tells whether any node of the label has a member. */
    public boolean anyHasMembers() {
        return new NodeReads(store)
                .single(Statement.of("RETURN COUNT { ()-[:%s]->(:%s) } > 0".formatted(type(), label())))
                .get(0)
                .asBoolean();
    }

    /** Stores each node's size, or deletes it if it has no members. Returns what there is to report. */
    public List<Settled> settle(Call transaction, long[] nodes) {
        String text = """
                UNWIND $rows AS id MATCH (n) WHERE id(n) = id
                WITH n, %s AS size
                WITH collect({node: n, size: size, id: n.id, level: n.level,
                  fate: CASE WHEN size = 0 THEN 'ended' ELSE coalesce(n.gdsPending, CASE WHEN size <> n.size THEN 'changed' END) END}) AS rows
                FOREACH (n IN [row IN rows WHERE row.size = 0 | row.node] | DETACH DELETE n)
                FOREACH (row IN [row IN rows WHERE row.size > 0] | FOREACH (n IN [row.node] | SET n.size = row.size, n.gdsPending = row.fate))
                RETURN [row IN rows WHERE row.fate IS NOT NULL AND row.id IS :: INTEGER NOT NULL | [row.id, row.level, row.fate]]""".formatted(members());
        return run(transaction, text, nodes)
                .asList(row -> new Settled(
                        row.get(0).asLong(),
                        Objects.requireNonNullElse(integer(row.get(1)), 0L),
                        Fate.valueOf(row.get(2).asString().toUpperCase(Locale.ROOT))));
    }

    /** Marks the nodes as reported, and returns how many there are. */
    public long unmark(Call transaction, long[] nodes) {
        return run(
                        transaction,
                        "UNWIND $rows AS id MATCH (n) WHERE id(n) = id REMOVE n.gdsPending RETURN count(*)",
                        nodes)
                .asLong();
    }

    private Value run(Call transaction, String text, Object rows) {
        return transaction
                .inTransaction(Statement.of(text).with("rows", rows).with("scope", scope))
                .get(0)
                .get(0);
    }

    private String parent() {
        return "head([(n)-[:%s]->(parent:%s) | id(parent)])".formatted(type(), label());
    }

    private String members() {
        return "COUNT { (n)<-[:%s*]-(member) WHERE NOT member:%s }".formatted(type(), label());
    }

    private String label() {
        return Identifiers.quote(names.label());
    }

    private String type() {
        return Identifiers.quote(names.relationshipType());
    }

    private static @Nullable Long integer(Value value) {
        return value.asObject() instanceof Long number ? number : null;
    }

    /**
     * A community node. Those of hand-written code may lack any of the properties.
     *
     * @param size as it is stored
     * @param members as they are now
     * @param isSettled whether it has been reported, and has the run's scope
     */
    public record Community(
            long node,
            long parent,
            @Nullable Long id,
            @Nullable Long level,
            @Nullable Long size,
            long members,
            boolean isSettled) {}

    /** What became of a community. */
    public record Settled(long id, long level, Fate fate) {}

    /** The changes that are reported. */
    public enum Fate {
        CREATED,
        CHANGED,
        ENDED
    }
}
