package io.github.gdsspring.algorithm;

import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.testserver.TestServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A seeded graph with the properties of {@link TinyGraph}, so that each {@link Example} runs on it. It has groups of five
 * within regions of twenty, directed cycles, a tail, a pair and lone nodes. Every seventh node is a village and not a town,
 * every fourth of either is a port too, and nodes that are not projected lie between them. The ids are in another order than the
 * numbers. Rails and ferries run partly beside roads and each other, and form no cycle.
 */
final class RandomTowns {

    static final List<String> LABELS = List.of("Town", "Village", "Port");
    static final List<String> TYPES = List.of("ROAD", "RAIL", "FERRY");

    private static final int NODES = 130;
    private static final int GROUPED = 120;

    private RandomTowns() {}

    /** Of a road's weights, {@code gain} has negative cycles, and {@code slope} negative values but no such cycle. */
    static void load(TestServer server, long seed) {
        Random random = new Random(seed);
        server.wipe();
        server.run("""
                UNWIND $places AS place
                FOREACH (gap IN range(0, place.number % 3) | CREATE (:Gap))
                CREATE (n:Town) SET n = place
                FOREACH (port IN CASE WHEN n.number % 4 = 1 THEN [1] ELSE [] END | SET n:Port)
                WITH n WHERE n.number % 7 = 6 SET n:Village REMOVE n:Town""", Map.of("places", places(random)));
        link(server, "ROAD", roads(random));
        link(server, "RAIL", forwards(random));
        link(server, "FERRY", forwards(random));
    }

    static Projection projection(String orientation) {
        return projection(orientation, LABELS, List.of("ROAD"));
    }

    static Projection projection(String orientation, List<String> labels, List<String> types) {
        Map<String, ?> nodes = Map.of("properties", TinyGraph.NODE_PROPERTIES);
        Map<String, ?> links = Map.of("orientation", orientation, "properties", List.of("km", "gain", "slope"));
        return Projection.fromNative(
                labels.stream().collect(Collectors.toMap(label -> label, label -> nodes)),
                types.stream().collect(Collectors.toMap(type -> type, type -> links)));
    }

    private static void link(TestServer server, String type, List<Map<String, ?>> links) {
        server.run("""
                MATCH (n:Town|Village) WITH n ORDER BY n.number WITH collect(n) AS places
                UNWIND $links AS link WITH places[link.from] AS a, places[link.to] AS b, link.km AS km
                CREATE (a)-[:%s {km: km, gain: -km, slope: km + b.size - a.size}]->(b)""".formatted(type), Map.of("links", links));
    }

    private static List<Map<String, ?>> places(Random random) {
        List<Map<String, ?>> places = new ArrayList<>();
        for (int number = 0; number < NODES; number++) {
            int region = number / 20;
            double spread = number < GROUPED ? 1 : 200;
            places.add(Map.of(
                    "number",
                    number,
                    "region",
                    region,
                    "vector",
                    List.of(
                            10.0 * region + spread * random.nextDouble(),
                            10.0 * (region % 2) + spread * random.nextDouble()),
                    "flags",
                    random.ints(16, 0, 2).boxed().toList(),
                    "size",
                    1.0 + random.nextInt(20),
                    "latitude",
                    random.nextDouble() / 100,
                    "longitude",
                    random.nextDouble() / 100));
        }
        Collections.shuffle(places, random);
        return places;
    }

    private static List<Map<String, ?>> roads(Random random) {
        // The examples' paths lead from town 0 to town 5, by several ways.
        Set<List<Integer>> pairs = new LinkedHashSet<>(List.of(List.of(3, 5), List.of(4, 5), List.of(0, 2)));
        for (int from = 0; from < GROUPED; from++) {
            int group = from - from % 5;
            pairs.add(List.of(from, group + (from + 1) % 5));
            pairs.add(List.of(from, group + random.nextInt(5)));
            if (random.nextInt(2) == 0) {
                pairs.add(List.of(from, from - from % 20 + random.nextInt(20)));
            }
            if (from % 20 == 2 && from < 80) {
                pairs.add(List.of(from, from + 20));
            }
        }
        pairs.addAll(List.of(List.of(1, 120), List.of(120, 121), List.of(121, 122), List.of(123, 124)));
        return measured(pairs, random);
    }

    private static List<Map<String, ?>> forwards(Random random) {
        Set<List<Integer>> pairs =
                new LinkedHashSet<>(List.of(List.of(0, 2), List.of(0, 3), List.of(2, 3), List.of(2, 5)));
        for (int from = 0; from < GROUPED; from++) {
            pairs.add(List.of(from, from + 1 + random.nextInt(2)));
            pairs.add(List.of(from, from + 1 + random.nextInt(5)));
        }
        return measured(pairs, random);
    }

    private static List<Map<String, ?>> measured(Set<List<Integer>> pairs, Random random) {
        return pairs.stream()
                .filter(pair -> !pair.get(0).equals(pair.get(1)))
                .<Map<String, ?>>map(
                        pair -> Map.of("from", pair.get(0), "to", pair.get(1), "km", 1 + 9 * random.nextDouble()))
                .toList();
    }
}
