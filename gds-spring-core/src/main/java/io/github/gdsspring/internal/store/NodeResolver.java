package io.github.gdsspring.internal.store;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AmbiguousNodeException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.server.NameKind;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.springframework.dao.DataAccessException;

/** Finds the database ids of nodes that are named by key or element id, in one round trip. */
public final class NodeResolver {

    private NodeResolver() {}

    /** Returns the id of each node, or throws if one is missing or ambiguous. */
    public static Map<NodeRef, Long> require(Store store, Collection<NodeRef> nodes) {
        Map<NodeRef, Long> ids = find(store, nodes);
        for (NodeRef node : nodes) {
            if (!ids.containsKey(node)) {
                throw notFound(store, node);
            }
        }
        return ids;
    }

    /** Returns the ids of the nodes that exist, or throws if one is ambiguous. */
    public static Map<NodeRef, Long> find(Store store, Collection<NodeRef> nodes) {
        Map<String, Map<Value, List<NodeRef>>> lookups = new LinkedHashMap<>();
        for (NodeRef node : nodes) {
            lookups.computeIfAbsent(lookup(node), key -> new LinkedHashMap<>())
                    .computeIfAbsent(wanted(node), key -> new ArrayList<>())
                    .add(node);
        }
        BatchedQuery query = new BatchedQuery();
        Map<String, Supplier<Value>> matches = new HashMap<>();
        lookups.forEach((lookup, byValue) -> {
            String values = query.parameters().add(List.copyOf(byValue.keySet()));
            matches.put(lookup, query.add("COLLECT { WITH %s AS wanted %s }".formatted(values, lookup)));
        });
        query.ask(store.calls());
        Map<NodeRef, Long> ids = new HashMap<>();
        lookups.forEach((lookup, byValue) -> {
            for (Value match : Objects.requireNonNull(matches.get(lookup)).get().values()) {
                for (NodeRef node : byValue.getOrDefault(normalise(match.get(0)), List.of())) {
                    Long other = ids.put(node, match.get(1).asLong());
                    if (other != null && other != match.get(1).asLong()) {
                        throw new AmbiguousNodeException(
                                "More than one node matches %s. Use a key that is unique, and put a constraint on it."
                                        .formatted(node));
                    }
                }
            }
        });
        return ids;
    }

    public static DataAccessException notFound(Store store, NodeRef node) {
        if (node instanceof NodeRef.ByProperty byKey) {
            DatabaseNames names = store.names();
            String fix = "It is part of the reference " + node + ".";
            if (!names.has(NameKind.LABEL, byKey.label())) {
                return names.unknown(NameKind.LABEL, byKey.label(), fix);
            }
            if (!names.has(NameKind.PROPERTY, byKey.key())) {
                return names.unknown(NameKind.PROPERTY, byKey.key(), fix);
            }
        }
        return new NodeNotFoundException(
                "The database has no node %s. Check the value, and that its type is the stored one.".formatted(node));
    }

    /** With IN, a key that has no index costs one scan and not one for each value. */
    private static String lookup(NodeRef node) {
        if (node instanceof NodeRef.ByOwnKey) {
            throw new InvalidOptionException(
                    "%s names a node of a graph from Java, which is not in the database. Use NodeRef.of(label, key, value)."
                            .formatted(node));
        }
        if (node instanceof NodeRef.ByProperty byKey) {
            return "MATCH (n:%s) WHERE n.%s IN wanted RETURN [n.%2$s, id(n)]"
                    .formatted(Identifiers.quote(byKey.label()), Identifiers.quote(byKey.key()));
        }
        return "UNWIND wanted AS one MATCH (n) WHERE elementId(n) = one RETURN [one, id(n)]";
    }

    private static Value wanted(NodeRef node) {
        return normalise(Values.value(
                node instanceof NodeRef.ByProperty byKey
                        ? Parameters.convert(byKey.value())
                        : ((NodeRef.ByElementId) node).elementId()));
    }

    /** Turns 7.0 into 7, since Cypher treats them as equal and Java does not. */
    private static Value normalise(Value value) {
        return value.asObject() instanceof Double number && number == Math.rint(number) && Math.abs(number) < 0x1p53
                ? Values.value(number.longValue())
                : value;
    }
}
