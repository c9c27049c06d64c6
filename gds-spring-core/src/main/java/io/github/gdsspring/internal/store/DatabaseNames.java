package io.github.gdsspring.internal.store;

import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** The labels, types and properties that a database has seen, whether or not anything still has them. */
public final class DatabaseNames {

    private static final Statement IN_USE = Statement.of("""
            RETURN COLLECT { CALL db.labels() YIELD label RETURN label } AS LABEL,
                   COLLECT { CALL db.relationshipTypes() YIELD relationshipType RETURN relationshipType } AS TYPE,
                   COLLECT { CALL db.propertyKeys() YIELD propertyKey RETURN propertyKey } AS PROPERTY,
                   COUNT { () } AS nodes, COUNT { ()-->() } AS relationships""");

    private static final int NAMES_IN_A_PROBE = 100;

    private final Calls calls;
    private final Record inUse;
    private final Map<NameKind, Set<String>> listed = new HashMap<>();
    private final Map<List<Object>, Boolean> probed = new HashMap<>();

    private DatabaseNames(Calls calls, Record inUse) {
        this.calls = calls;
        this.inUse = inUse;
    }

    public static DatabaseNames read(Calls calls) {
        return new DatabaseNames(calls, calls.single(IN_USE));
    }

    /** Returns the name, or throws if the database has never seen it. */
    public String require(NameKind kind, String name, String fix) {
        if (!has(kind, name)) {
            throw unknown(kind, name, fix);
        }
        return name;
    }

    public boolean has(NameKind kind, String name) {
        if (listed(kind).contains(name)) {
            return true;
        }
        if (kind == NameKind.PROPERTY) {
            return false;
        }
        probe(kind, List.of(name));
        return probed.getOrDefault(List.of(kind, name), false);
    }

    /** A label or type that nothing has any more is not listed, but the planner still knows it. This asks for many at once. */
    void probe(NameKind kind, List<String> names) {
        List<String> open = names.stream()
                .filter(name -> !name.equals(Projection.ALL)
                        && !listed(kind).contains(name)
                        && !probed.containsKey(List.of(kind, name)))
                .toList();
        for (int from = 0; from < open.size(); from += NAMES_IN_A_PROBE) {
            List<String> part = open.subList(from, Math.min(open.size(), from + NAMES_IN_A_PROBE));
            String text = "MATCH %s RETURN [%s] AS tests"
                    .formatted(
                            kind == NameKind.LABEL ? "(x)" : "()-[x]->()",
                            part.stream()
                                    .map(name -> "x:" + Identifiers.quote(name))
                                    .collect(Collectors.joining(", ")));
            Set<String> unknown = calls.explain(Statement.of(text)).unknown(kind);
            part.forEach(name -> probed.put(List.of(kind, name), !unknown.contains(name)));
        }
    }

    /** Returns the size of the whole database. */
    GraphSize size() {
        return new GraphSize(
                inUse.get("nodes").asLong(), inUse.get("relationships").asLong());
    }

    /** Tells whether any node has the label now. */
    boolean hasNodesWith(String label) {
        return listed(NameKind.LABEL).contains(label);
    }

    public UnknownNameException unknown(NameKind kind, String name, String fix) {
        return Spelling.unknown(
                "The database has never seen the %s '%s'.".formatted(kind, name), name, listed(kind), fix);
    }

    private Set<String> listed(NameKind kind) {
        return listed.computeIfAbsent(
                kind, unread -> Set.copyOf(inUse.get(kind.name()).asList(Value::asString)));
    }
}
