package io.github.gdsspring.internal.store;

import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.NameKind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** The labels, types and properties that a database has seen, whether or not anything still has them. */
public final class DatabaseNames {

    private static final Statement IN_USE = Statement.of("""
            RETURN COLLECT { CALL db.labels() YIELD label RETURN label } AS LABEL,
                   COLLECT { CALL db.relationshipTypes() YIELD relationshipType RETURN relationshipType } AS TYPE,
                   COLLECT { CALL db.propertyKeys() YIELD propertyKey RETURN propertyKey } AS PROPERTY""");

    private final Calls calls;
    private final Record inUse;
    private final Map<Statement, Boolean> probed = new HashMap<>();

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
        // A label or type that nothing has any more is not listed, but the planner still knows it.
        String pattern = (kind == NameKind.LABEL ? "(:%s)" : "()-[:%s]->()").formatted(Identifiers.quote(name));
        return probed.computeIfAbsent(
                Statement.of("MATCH " + pattern + " RETURN 1"),
                probe -> calls.explain(probe).unknown(kind).isEmpty());
    }

    /** Tells whether any node has the label now. */
    boolean hasNodesWith(String label) {
        return listed(NameKind.LABEL).contains(label);
    }

    public UnknownNameException unknown(NameKind kind, String name, String fix) {
        return Spelling.unknown(
                "The database has never seen the %s '%s'.".formatted(kind, name), name, listed(kind), fix);
    }

    private List<String> listed(NameKind kind) {
        return inUse.get(kind.name()).asList(Value::asString);
    }
}
