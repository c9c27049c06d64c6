package io.github.gdsspring.algorithm;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.testserver.TestServer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;

/** Eight towns on which every algorithm has a result: two triangles, a bridge and a tail, with no directed cycle. */
final class TinyGraph {

    static final List<String> NODE_PROPERTIES =
            List.of("number", "region", "vector", "flags", "size", "latitude", "longitude");

    private final TestServer server = TestServer.shared();
    private final Map<NodeRef, Long> ids = new HashMap<>();
    private int names;

    TinyGraph() {
        server.load("""
                UNWIND range(0, 7) AS i
                CREATE (:Town {number: i, region: i / 3, vector: [1.0 + i, 1.0 + i % 3], flags: [1, i % 2],
                               size: 10.0 + i, latitude: i / 1000.0, longitude: 0.0})
                WITH count(*) AS towns
                UNWIND [[0, 1], [0, 2], [1, 2], [2, 3], [3, 4], [3, 5], [4, 5], [5, 6], [6, 7]] AS road
                MATCH (a:Town {number: road[0]}), (b:Town {number: road[1]})
                CREATE (a)-[:ROAD {km: 1.0 + road[0] % 3, gain: -1.0 - road[0] % 3}]->(b)""");
        server.run("MATCH (town:Town) RETURN town.number, id(town)")
                .forEach(row -> ids.put(town(row.get(0).asInt()), row.get(1).asLong()));
        for (String orientation : List.of("NATURAL", "UNDIRECTED")) {
            server.run("""
                    CALL gds.graph.project($orientation, {Town: {properties: $properties}},
                                           {ROAD: {orientation: $orientation, properties: ['km', 'gain']}})""", Map.of("orientation", orientation, "properties", NODE_PROPERTIES));
        }
    }

    static NodeRef town(int number) {
        return NodeRef.of("Town", "number", number);
    }

    /** Returns a name for a property or type that has not been used. */
    String newName() {
        return "result" + names++;
    }

    /** Runs a mode with the bare driver, on directed roads unless the algorithm needs undirected ones. */
    List<Record> call(Algorithm algorithm, Mode mode, Map<String, Object> options) {
        Map<String, Object> configuration = new HashMap<>();
        options.forEach((key, value) -> configuration.put(key, resolve(value)));
        if (mode == Mode.MUTATE || mode == Mode.WRITE) {
            boolean property =
                    algorithm instanceof Algorithm.MutatesProperty || algorithm instanceof Algorithm.WritesProperty;
            if (!(algorithm instanceof Algorithm.MutatesPaths)) {
                configuration.put(mode + "Property", newName());
            }
            if (!property) {
                configuration.put(mode + "RelationshipType", newName());
            }
        }
        String graph = algorithm.spec().has(Trait.NEEDS_UNDIRECTED) ? "UNDIRECTED" : "NATURAL";
        return server.run(
                "CALL " + algorithm.spec().procedure(mode) + "($graph, $configuration)",
                Map.of("graph", graph, "configuration", configuration));
    }

    private Object resolve(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(this::resolve).toList();
        }
        return value instanceof NodeRef node ? ids.get(node) : value;
    }
}
