package io.github.gdsspring.internal.mapping;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.result.StoredNode;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.neo4j.driver.Value;
import org.springframework.util.ClassUtils;

/** For a graph whose nodes are not in the database, turns the node ids in a row into the caller's own keys. */
record KeyReaders(LongFunction<Object> keys) {

    /** Such a node has only its key, so if a record reads two properties from it, one is a misspelt column. */
    static void requireOneNameEach(Class<?> type, List<Source> sources) {
        Map<String, String> names = new HashMap<>();
        for (Source source : sources) {
            String other = source.part() == Source.Part.PROPERTY ? names.put(source.column(), source.property()) : null;
            if (other != null && !other.equals(source.property())) {
                throw new RowMappingException(
                        "%s reads both '%s' and '%s' from a node, but this graph's nodes have only their key. Name one after a column, or remove it."
                                .formatted(type.getSimpleName(), other, source.property()));
            }
        }
    }

    /** Returns the reader of a column that holds a node, or a list of nodes. */
    Function<Value, Object> reader(RecordShape.Component component) {
        Class<?> declared = component.type().toClass();
        return value -> {
            if (!(value.asObject() instanceof List<?>)) {
                return as(declared, keys.apply(value.asLong()));
            }
            List<Object> list = value.asList(id -> as(component.elementClass(), keys.apply(id.asLong())));
            return declared.cast(declared == Set.class ? Collections.unmodifiableSet(new LinkedHashSet<>(list)) : list);
        };
    }

    /** Replaces the ids in a row's node columns with nodes that hold their keys. */
    Columns withNodes(Columns row, List<String> nodeColumns) {
        Map<String, Object> values = new LinkedHashMap<>(row.values());
        nodeColumns.forEach(column -> values.computeIfPresent(column, (name, ids) -> nodes(ids)));
        return new Columns(Collections.unmodifiableMap(values));
    }

    private Object nodes(Object ids) {
        return ids instanceof List<?> list
                ? list.stream().map(this::nodes).toList()
                : as(StoredNode.class, keys.apply((Long) ids));
    }

    private static Object as(Class<?> wanted, Object key) {
        Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(wanted);
        if (type.isInstance(key)) {
            return key;
        }
        if (type == NodeRef.class) {
            return NodeRef.ofKey(key);
        }
        if (type == StoredNode.class) {
            return new StoredNode("", Set.of(), Map.of("key", key));
        }
        if (type == Long.class && key instanceof Integer number) {
            return number.longValue();
        }
        if (type == Integer.class && key instanceof Long number) {
            return Math.toIntExact(number);
        }
        throw new IllegalArgumentException(
                "it is read as the node's key, which is a " + key.getClass().getName());
    }
}
