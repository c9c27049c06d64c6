package io.github.gdsspring.answers;

import static io.github.gdsspring.algorithm.Algorithms.astar;
import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static io.github.gdsspring.algorithm.Algorithms.yens;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.result.Rows;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The routes of OpenFlights.org, against distances from NetworkX. */
@Tag("slow")
class OpenFlightsTest extends ServerTest {

    private record Route(double totalCost) {}

    @Test
    void shortestRoutesHaveTheKnownLengths() {
        List<List<String>> routes = DataFiles.csv("openflights/routes.csv");
        run("CREATE INDEX FOR (a:Airport) ON a.id");
        server.run(
                "UNWIND $rows AS row CREATE (:Airport {id: row[0], iata: row[1], latitude: toFloat(row[-2]), longitude: toFloat(row[-1])})",
                Map.of("rows", DataFiles.csv("openflights/airports.csv")));
        run("CALL db.awaitIndexes()");
        server.run(
                "UNWIND $rows AS row MATCH (a:Airport {id: row[0]}), (b:Airport {id: row[1]}) CREATE (a)-[:ROUTE {km: toFloat(row[2])}]->(b)",
                Map.of("rows", routes));
        var projection = Projection.nodes("Airport", n -> n.property("latitude").property("longitude"))
                .relationships("ROUTE", r -> r.property("km"));
        var edges =
                Edges.of(routes, row -> row.get(0), row -> row.get(1)).weight("km", row -> Double.valueOf(row.get(2)));
        try (var stored = graphs.project("stored", projection);
                var inJava = graphs.project("java", edges)) {
            for (List<String> known : DataFiles.csv("openflights/expected-shortest-km.csv")) {
                NodeRef from = NodeRef.of("Airport", "id", known.get(0));
                NodeRef to = NodeRef.of("Airport", "id", known.get(1));
                for (Rows<?> rows : List.<Rows<?>>of(
                        stored.stream(dijkstra(from, to).relationshipWeightProperty("km")),
                        stored.stream(astar(from, to, "latitude", "longitude").relationshipWeightProperty("km")),
                        inJava.stream(dijkstra(NodeRef.ofKey(known.get(0)), NodeRef.ofKey(known.get(1)))
                                .relationshipWeightProperty("km")))) {
                    assertThat(rows.single(Route.class).totalCost())
                            .as("%s", known)
                            .isCloseTo(Double.parseDouble(known.get(2)), within(1e-3));
                }
            }
            List<Route> best = stored.stream(
                            yens(NodeRef.of("Airport", "iata", "EDI"), NodeRef.of("Airport", "iata", "SYD"), 5)
                                    .relationshipWeightProperty("km"))
                    .list(Route.class);
            assertThat(best).hasSize(5);
            assertThat(best.get(0).totalCost()).isCloseTo(16_922.414, within(1e-3));
            assertThat(best.get(4).totalCost()).isCloseTo(16_932.927, within(1e-3));
        }
    }
}
