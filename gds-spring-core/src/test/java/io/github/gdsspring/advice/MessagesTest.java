package io.github.gdsspring.advice;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.NodePair;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.Computed;
import io.github.gdsspring.publish.ReplaceOptions;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.dao.NonTransientDataAccessResourceException;
import org.springframework.dao.PermissionDeniedDataAccessException;
import org.springframework.data.neo4j.core.DatabaseSelectionProvider;

/** Mistakes whose messages would otherwise be the server's or the driver's, or as long as the input. */
class MessagesTest extends AdviceServerTest {

    private static final Class<InvalidDataAccessResourceUsageException> CYPHER =
            InvalidDataAccessResourceUsageException.class;

    record Stored(NodeRef account, Object value) {}

    record Link(NodeRef from, NodeRef to, double value) {}

    @Test
    void aMissingDatabaseIsNamedWithItsSettingOnEveryEntryPoint() {
        List<Consumer<GdsGraphs>> entryPoints = List.of(
                each -> size(each.project("advice", transfers())),
                each -> each.guard().estimate(transfers()),
                each -> each.results().list(),
                each -> each.catalog().list(),
                each -> each.operations().status(),
                each -> each.operations().serverInfo(),
                each -> each.scoreLinks(LinkMeasure.commonNeighbors(), List.of()));
        GdsGraphs missing = on("sales");

        for (Consumer<GdsGraphs> call : entryPoints) {
            refused(
                    NonTransientDataAccessResourceException.class,
                    () -> call.accept(missing),
                    "no database 'sales'",
                    "spring.data.neo4j.database",
                    "DatabaseSelectionProvider",
                    "SHOW DATABASES");
        }
        refused(CYPHER, () -> on("system").results().list(), "'system' holds no data", "spring.data.neo4j.database");
        GdsGraphs listed = on((String)
                column("SHOW DATABASES YIELD name, home WHERE home RETURN name").get(0));
        entryPoints.forEach(call -> call.accept(listed));
    }

    @Test
    void aWrongPasswordNamesItsSetting() {
        try (Driver driver = GraphDatabase.driver(server.uri(), AuthTokens.basic(server.username(), "mistyped"));
                GdsGraphs other = GdsGraphs.builder(driver).withoutSweeper().build()) {
            refused(
                    PermissionDeniedDataAccessException.class,
                    () -> other.results().list(),
                    "spring.neo4j.authentication");
        }
        assertThat(graphs.results().list()).isEmpty();
    }

    @Test
    void noMessageGrowsWithItsInput() {
        for (String huge : List.of("L".repeat(1 << 20), "a name ".repeat(150_000), "\uD83D\uDE00x".repeat(300_000))) {
            String name = huge + "END";
            String start = huge.substring(0, 21);
            assertThat(refused(UnknownNameException.class, () -> size(Projection.nodes(name)), start, "shorten it")
                            .getMessage())
                    .hasSizeLessThan(400)
                    .doesNotContain("END");
            refused(InvalidOptionException.class, () -> pageRank().option("maxIterations", huge), start);
            refused(
                    NodeNotFoundException.class,
                    () -> graphs.scoreLinks(LinkMeasure.commonNeighbors(), List.of(new NodePair(A, account(huge)))),
                    start,
                    "Check the value");
            Throwable echo = refused(
                    CYPHER,
                    () -> size(Projection.cypher("RETURN " + "1 + ".repeat(50) + "'" + huge + "' '" + huge + "'")),
                    start,
                    "Correct");
            assertThat(echo.getCause().getMessage()).hasSizeLessThan(1_300);
        }
        refused(
                InvalidOptionException.class,
                () -> GraphFilter.all()
                        .nodes(Filter.equalTo(
                                "age", IntStream.range(0, 100_000).boxed().toList())),
                "[0, 1, 2",
                "Filter the projection");
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            String name = "a name ".repeat(1_000);
            refused(
                    UnknownNameException.class,
                    () -> graph.stream(degree().nodeLabels(name)).list(),
                    "a name a name",
                    "Known: Account");
            refused(InvalidOptionException.class, () -> graph.replace(degree(), name), "at most 2000", "Shorten it");
            assertThat(graph.replace(degree(), "z" + "\u20AC".repeat(1_999)).created())
                    .isEqualTo(7);
        }
    }

    @Test
    void mistakesInAProjectionsQuery() {
        refused(
                CYPHER,
                () -> size(Projection.cypher(ROWS + "RETRUN source, target")),
                "at \"RETRUN source, target\"",
                "Correct the Cypher");
        refused(
                CYPHER,
                () -> size(Projection.cypher(ROWS + "RETURN source.age AS source, target")),
                "source is not a node",
                "Return the nodes");
        refused(
                CYPHER,
                () -> size(Projection.cypher(ROWS + "RETURN source, [1, target][t.amount % 2] AS target")),
                "needs a node",
                "Return the nodes");
        refused(
                GdsCallFailedException.class,
                () -> size(Projection.cypher(ROWS + "RETURN null AS source, target")),
                "is null, not a node");
        refused(
                CYPHER,
                () -> size(Projection.cypher(ROWS + ENDS + ", [t.amount] AS w")),
                "column 'w' holds List",
                "leave it out");
        assertThat(size(Projection.cypher(ROWS + ENDS))).isEqualTo(LINKED);

        String inverse = ENDS + ", 1 / (t.amount - 1) AS w";
        String least = ROWS + "WHERE t.amount > $least " + inverse;
        refused(CYPHER, () -> size(Projection.cypher(ROWS + inverse)), "divides by zero", "with WHERE");
        refused(CYPHER, () -> size(Projection.cypher(least)), "parameter least", "Add it to the map");
        refused(
                InvalidOptionException.class,
                () -> size(Projection.cypher(least, Map.of("least", List.of(new Date(0))))),
                "$least is or holds a Date",
                "Give a long");
        refused(
                InvalidOptionException.class,
                () -> Filter.atLeast("age", BigInteger.TEN.pow(30)),
                "BigInteger",
                "Give a long");
        assertThat(size(Projection.cypher(least, Map.of("least", 1)))).isEqualTo(new GraphSize(6, 6));
    }

    @Test
    void mistakesInAFiltersExpression() {
        try (ProjectedGraph graph = graphs.project("advice", transfers().eachLabel(n -> n.property("age")))) {
            Function<String, GraphSize> filter = text ->
                    size(graph.catalog().filter("part", GraphFilter.all().nodes(text, Map.of())));

            for (String text : List.of("n.age >", "n.age > 'a'", "n.age / 2 > 2", "abs(n.age) > 4")) {
                refused(
                        GdsCallFailedException.class,
                        () -> filter.apply(text),
                        "cannot read",
                        "with numbers of their type, without arithmetic");
            }
            refused(UnknownNameException.class, () -> filter.apply("n.agee > 4"), "Did you mean 'age'?");
            assertThat(filter.apply("n.age > 4.5").nodeCount()).isEqualTo(3);
            assertThat(filter.apply("n.age > 4").nodeCount()).isEqualTo(3);
        }
    }

    @Test
    void aComputedValueThatIsNoNumberOrNoPropertyIsRefusedBeforeAnythingIsWritten() {
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            Function<Object, Computed> values =
                    value -> Computed.nodes(Stored.class, List.of(new Stored(account("b"), 1.0), new Stored(A, value)));
            ReplaceOptions oneByOne = ReplaceOptions.defaults().batchSize(1);

            for (Object value : List.of(
                    Double.NaN,
                    1 / 0.0,
                    Float.NEGATIVE_INFINITY,
                    List.of(1.0, Double.NaN),
                    new double[] {1, 1 / 0.0},
                    new float[] {Float.NaN})) {
                refused(
                        InvalidValuesException.class,
                        () -> graph.replace(values.apply(value), oneByOne),
                        "Stored.value of " + A,
                        "Give a finite number");
            }
            for (Object value : List.of(
                    Map.of("a", 1), List.of(1, "a"), List.of(List.of(1)), Arrays.asList(1, null), new Object())) {
                refused(
                        InvalidValuesException.class,
                        () -> graph.write(values.apply(value)),
                        "Stored.value of " + A,
                        "a list of one such kind");
            }
            refused(
                    InvalidValuesException.class,
                    () -> graph.append(
                            Computed.relationships("LIKE", Link.class, List.of(new Link(A, account("b"), -1 / 0.0)))),
                    A + " to " + account("b"),
                    "is -Infinity");
            assertThat(count("(n WHERE n.value IS NOT NULL)") + count("()-[:LIKE]->()"))
                    .isZero();

            graph.replace(values.apply(List.of(1, 2.5)), oneByOne);
            assertThat(count("({accountNumber: 'a', value: [1.0, 2.5]})")).isOne();
        }
    }

    private GdsGraphs on(String database) {
        return graphs(builder ->
                builder.databaseSelection(DatabaseSelectionProvider.createStaticDatabaseSelectionProvider(database)));
    }
}
