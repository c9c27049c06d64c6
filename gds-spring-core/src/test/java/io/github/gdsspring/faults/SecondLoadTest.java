package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.dijkstra;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes that fall between a load's steps, and that a second load mends. */
class SecondLoadTest extends RaceTest {

    private static final String ROADS = """
            CREATE (a:Town {key: 1, size: 1})-[:ROAD {km: 9.0, direct: true}]->(c:Town {key: 3, size: 1}),
              (a)-[:ROAD {km: 2.0}]->(:Town {key: 2, size: 1})-[:ROAD {km: 3.0}]->(c), (c)-[:FERRY]->(a)""";

    record Route(double totalCost) {}

    private final AtomicInteger loads = new AtomicInteger();

    static List<UnaryOperator<RelationshipSelection>> standIns() {
        return List.of(r -> r.sum("km"), r -> r.undirected().sum("km", 1), r -> r.property("km", 0));
    }

    @ParameterizedTest
    @MethodSource("standIns")
    void aRoadThatIsDeletedAsItIsReadIsNoShortCut(UnaryOperator<RelationshipSelection> how) {
        run(ROADS);
        assertNoShortCut(how);
    }

    @Test
    void norInAQuery() {
        String roads = "MATCH (source:Town)-[r:ROAD]->(target) RETURN ";
        run(ROADS);
        assertNoShortCut(() -> graphs.project(
                "roads", Projection.cypher(roads + "source, target, r.km AS km").defaultValue("km", 0)));

        run("MATCH (a:Town {key: 1}), (c:Town {key: 3}) CREATE (a)-[:ROAD {direct: true}]->(c)");
        assertNoShortCut(() -> graphs.projectCypher(
                "roads",
                roads + "gds.graph.project($graphName, source, target, {relationshipProperties: r {.km}})",
                Map.of()));
    }

    @Test
    @Tag("slow")
    void norAmongManyRoads() {
        run(ROADS);
        run("UNWIND range(1, 25000) AS i CREATE (:Town)-[:ROAD {km: 1.0}]->(:Town)");
        // The count makes it a new statement. The server would reuse, for ten seconds, its plan for the four roads
        // above.
        assertNoShortCut(r -> r.sum("km").count("roads"));

        run("MATCH ()-[r:ROAD {km: 1.0}]->() WITH r LIMIT 100 SET r.km = 0");
        assertLoads(
                1,
                Projection.nodes("Town")
                        .relationships("ROAD", r -> r.undirected().sum("km"))
                        .relationships("FERRY"));
        assertLoads(1, Projection.nodes("Town").relationships(Projection.ALL, r -> r.property("km", 1)));
    }

    @Test
    void storedZerosAreLoadedOnceAndInfinityNoMoreThanTwice() {
        run(ROADS);
        run("MATCH ()-[r {direct: true}]->() SET r.km = 0");
        assertLoads(
                1,
                Projection.nodes("Town")
                        .relationships("ROAD", r -> r.reversed().sum("km"))
                        .relationships(Projection.ALL, r -> r.undirected().sum("km", 5)));

        run("MATCH ()-[r {direct: true}]->() SET r.km = 1.0 / 0.0");
        assertLoads(2, Projection.nodes("Town").relationships("ROAD", r -> r.min("km")));
    }

    @Test
    void aValueThatBecomesAFloatAfterTheSurveyIsLoaded() {
        run(ROADS);
        onceAfter("valueType", "MATCH (n:Town {key: 2}) SET n.size = 1.5");

        try (ProjectedGraph graph = graphs.project(
                "towns", Projection.nodes("Town", n -> n.property("size")).relationships("ROAD"))) {
            assertThat(
                            inLoadedGraph(
                                    "CALL gds.graph.nodeProperty.stream(graphName, 'size') YIELD propertyValue RETURN propertyValue"))
                    .containsExactlyInAnyOrder(1.0, 1.0, 1.5);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUndirectedTypeMayLoseItsLastRelationshipAfterTheSurvey(boolean allUndirected) {
        run(ROADS);
        onceAfter("AS values", "MATCH ()-[r:FERRY]->() DELETE r");
        var projection = Projection.nodes("Town", n -> n.where(Filter.atLeast("key", 0)))
                .relationships("ROAD", r -> allUndirected ? r.undirected() : r)
                .relationships("FERRY", RelationshipSelection::undirected);

        try (ProjectedGraph graph = graphs.project("towns", projection)) {
            assertThat(graph.size()).isEqualTo(new GraphSize(3, allUndirected ? 6 : 3));
        }
    }

    private void assertNoShortCut(UnaryOperator<RelationshipSelection> how) {
        assertNoShortCut(() -> graphs.project("roads", Projection.nodes("Town").relationships("ROAD", how)));
    }

    /** The load sees the road without its length, as it does one that is being deleted, and then the road is gone. */
    private void assertNoShortCut(Supplier<ProjectedGraph> load) {
        run("MATCH ()-[r {direct: true}]->() REMOVE r.km");
        onceAfter("gds.graph.project(", "MATCH ()-[r {direct: true}]->() DELETE r");

        try (ProjectedGraph graph = load.get()) {
            var route = dijkstra(NodeRef.of("Town", "key", 1), NodeRef.of("Town", "key", 3))
                    .relationshipWeightProperty("km");
            assertThat(graph.stream(route).single(Route.class).totalCost()).isEqualTo(5);
        }
    }

    private void assertLoads(int expected, Projection projection) {
        loads.set(0);
        observe(answer -> loads.addAndGet(answer.loaded() ? 1 : 0));
        try {
            graphs.project("roads", projection).close();
        } catch (InvalidValuesException refused) {
            assertThat(expected).as("only infinity may be refused").isEqualTo(2);
        }
        assertThat(loads).hasValue(expected);
    }

    private void onceAfter(String statement, String write) {
        AtomicBoolean done = new AtomicBoolean();
        observe(answer -> {
            if (answer.statement().contains(statement) && !answer.records().isEmpty() && !done.getAndSet(true)) {
                run(write);
            }
        });
    }
}
