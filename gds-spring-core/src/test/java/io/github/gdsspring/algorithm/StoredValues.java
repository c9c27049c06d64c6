package io.github.gdsspring.algorithm;

import io.github.gdsspring.testserver.TestServer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.neo4j.driver.Record;

/**
 * All that the database holds beyond {@link RandomTowns}, whatever its names. The values keep their types, so 1 is not 1.0.
 *
 * @param properties by name, then by the node's number
 */
record StoredValues(SortedMap<String, SortedMap<Long, Object>> properties, List<Link> relationships) {

    static final long NOISE = -1;

    private static final Map<String, ?> OWN = Map.of("own", TinyGraph.NODE_PROPERTIES);

    static StoredValues read(TestServer server) {
        SortedMap<String, SortedMap<Long, Object>> properties = new TreeMap<>();
        for (Record row : server.run("""
                MATCH (n:Town|Village|Gap) UNWIND [key IN keys(n) WHERE NOT key IN $own] AS key
                RETURN key, coalesce(n.number, -1), n[key]""", OWN)) {
            properties
                    .computeIfAbsent(row.get(0).asString(), name -> new TreeMap<>())
                    .put(row.get(1).asLong(), row.get(2).asObject());
        }
        List<Link> relationships =
                server
                        .run("MATCH (a)-[r:!(ROAD|RAIL|FERRY)]->(b) RETURN a.number, type(r), b.number, properties(r)")
                        .stream()
                        .map(row -> new Link(
                                row.get(0).asLong(-1),
                                row.get(1).asString(),
                                row.get(2).asLong(-1),
                                new TreeMap<>(row.get(3).asMap())))
                        .sorted(Comparator.comparing(Link::toString))
                        .toList();
        return new StoredValues(properties, relationships);
    }

    /** Removes the results and their records. */
    static void clear(TestServer server) {
        server.run("""
                MATCH (n:Town|Village) SET n = n {.number, .region, .vector, .flags, .size, .latitude, .longitude}
                WITH count(*) AS places OPTIONAL MATCH ()-[r:!(ROAD|RAIL|FERRY)]->() DELETE r
                WITH count(*) AS links MATCH (n:Community|GdsSpringResult) DELETE n""");
    }

    /** Names each community after its first member, level by level. What is no integer stays, and so does noise. */
    static SortedMap<Long, Object> byFirstMember(SortedMap<Long, Object> communities) {
        Map<List<?>, String> names = new HashMap<>();
        SortedMap<Long, Object> renamed = new TreeMap<>();
        communities.forEach((node, value) -> {
            BiFunction<Integer, Object, Object> rename = (level, id) -> id instanceof Long number && number != NOISE
                    ? names.computeIfAbsent(List.of(level, id), key -> "with " + node)
                    : id;
            if (value instanceof List<?> ids) {
                List<Object> levels = new ArrayList<>();
                ids.forEach(id -> levels.add(rename.apply(levels.size(), id)));
                renamed.put(node, levels);
            } else {
                renamed.put(node, rename.apply(0, value));
            }
        });
        return renamed;
    }

    StoredValues upToNaming() {
        SortedMap<String, SortedMap<Long, Object>> renamed = new TreeMap<>();
        properties.forEach((name, values) -> renamed.put(name, byFirstMember(values)));
        return new StoredValues(renamed, relationships);
    }

    /** Returns one line for each value, which makes a difference readable. */
    List<?> entries() {
        List<Object> entries = new ArrayList<>(relationships);
        properties.forEach((name, values) -> values.forEach((node, value) -> entries.add(List.of(node, name, value))));
        return entries;
    }

    record Link(long from, String type, long to, Map<String, Object> properties) {}
}
