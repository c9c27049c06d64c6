package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Projections with too many labels and types to spell out, held against GDS's native load and plain Cypher. */
class WideProjectionTest extends ServerTest {

    private static final int LABELS = 18;
    private static final Filter ANYTHING = Filter.notEqualTo("neverStored", 0).optional();

    private static final List<UnaryOperator<RelationshipSelection>> WAYS = List.of(
            r -> r.property("w", 7),
            r -> r.reversed().sum("w", 7),
            r -> r.undirected().sum("w", 7).count("n"),
            r -> r.undirected().property("v"),
            r -> r.min("v").property(Property.named("v").as("most").aggregation(Aggregation.MAX)),
            r -> r.undirected().distinct(),
            r -> r.indexInverse(),
            r -> r.reversed().property(Property.named("w").aggregation(Aggregation.COUNT)),
            r -> r.distinct());

    /** Each node has two labels of 20, and each pair that is joined has parallel relationships both ways. */
    @Override
    protected String[] fixture() {
        return new String[] {"""
            UNWIND range(0, 39) AS key
            CREATE (n:$(['L' + key % 20, 'L' + key / 2]) {key: key, x: CASE WHEN key % 3 > 0 THEN key / 2.0 END, list: [key * 1.0]})
            WITH collect(n) AS nodes UNWIND range(0, 8) AS type UNWIND range(0, 9) AS i
            WITH type, i, nodes[(type + 4 * i) % 40] AS a, nodes[(7 * type + 9 * i + 1) % 40] AS b WHERE a <> b
            CREATE (a)-[:$('T' + type) {w: i, v: 1.5}]->(b), (a)-[:$('T' + type) {v: i}]->(b), (b)-[:$('T' + type) {w: 2.5, v: 3}]->(a)"""};
    }

    private static String[] names(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(index -> prefix + index).toArray(String[]::new);
    }

    private static StoreProjection labels() {
        return Projection.nodes(names("L", LABELS));
    }

    private static StoreProjection withTypes(StoreProjection nodes, UnaryOperator<RelationshipSelection> more) {
        StoreProjection projection = nodes;
        for (int type = 0; type < WAYS.size(); type++) {
            UnaryOperator<RelationshipSelection> way = WAYS.get(type);
            projection = projection.relationships("T" + type, r -> more.apply(way.apply(r)));
        }
        return projection;
    }

    private List<Object> contents(Projection projection) {
        try (ProjectedGraph graph = graphs.project("wide", projection)) {
            return column("""
                    CALL gds.graph.list('%s') YIELD graphName AS g, schemaWithOrientation AS schema
                    CALL (g, schema) {
                      UNWIND keys(schema.nodes) AS label
                      CALL gds.graph.nodeProperties.stream(g, keys(schema.nodes[label]), [label]) YIELD nodeId, nodeProperty, propertyValue
                      RETURN [label, nodeId, nodeProperty, propertyValue] AS row
                      UNION ALL UNWIND keys(schema.relationships) AS type
                      CALL gds.graph.relationships.stream(g, [type]) YIELD sourceNodeId, targetNodeId
                      RETURN [type, sourceNodeId, targetNodeId, schema.relationships[type].direction] AS row
                      UNION ALL UNWIND keys(schema.relationships) AS type UNWIND keys(schema.relationships[type].properties) AS name
                      CALL gds.graph.relationshipProperty.stream(g, name, [type]) YIELD sourceNodeId, targetNodeId, propertyValue
                      RETURN [type, sourceNodeId, targetNodeId, name, propertyValue] AS row }
                    RETURN row ORDER BY row""".formatted(graph.name()));
        }
    }

    @Test
    void loadsThroughCypherWhatGdsLoadsNatively() {
        var nodes = labels().eachLabel(n -> n.property("x", -1)
                .property("list")
                .property(Property.named("key").as("k")));

        assertThat(contents(withTypes(nodes.eachLabel(n -> n.where(ANYTHING)), r -> r)))
                .hasSizeGreaterThan(500)
                .isEqualTo(contents(withTypes(nodes, r -> r)));
    }

    @Test
    void eachLabelAndTypeHasItsOwnFilters() {
        var projection = labels().eachLabel(n -> n.where(Filter.atLeast(
                                "key", 2 * Integer.parseInt(n.label().substring(1)) + 1))
                        .where(Filter.notEqualTo("x", 5.5)))
                .nodes(Projection.ALL, n -> n.as("Few").where(Filter.in("key", List.of(0, 38))));
        for (int type = 0; type < WAYS.size(); type++) {
            Filter filter = Filter.lessThan("w", type);
            projection = projection.relationships("T" + type, r -> r.where(filter));
        }
        String member =
                "(%1$s.key IN [0, 38] OR coalesce(%1$s.x, 0) <> 5.5 AND any(i IN range(0, 17) WHERE 'L' + i IN labels(%1$s) AND %1$s.key > 2 * i))";

        try (ProjectedGraph graph = graphs.project("wide", projection)) {
            assertThat(graph.size())
                    .isEqualTo(new GraphSize(
                            count("(n) WHERE " + member.formatted("n")),
                            count("(a)-[r]->(b) WHERE r.w < toInteger(right(type(r), 1)) AND %s AND %s"
                                    .formatted(member.formatted("a"), member.formatted("b")))));
            assertThat(graph.stream(degree().nodeLabels("Few")).list()).hasSize(2);
        }
    }

    @Test
    void findsFlawedFiltersAndValues() {
        assertThatExceptionOfType(InvalidValuesException.class)
                .isThrownBy(() -> graphs.project(
                                "wide", labels().eachLabel(n -> n.where(Filter.in("key", List.of("7")))))
                        .close())
                .withMessageContainingAll("'key' has a value of the type STRING", "INTEGER");
        assertThatExceptionOfType(UnknownNameException.class)
                .isThrownBy(() -> graphs.project(
                                "wide",
                                labels().nodes("Nil", NodeSelection::optional).nodes("Naught"))
                        .close())
                .withMessageContaining("'Naught'");
        var flawed = labels().eachLabel(n -> n.property("x"));
        for (String type : names("T", WAYS.size())) {
            flawed = flawed.relationships(type, r -> r.sum("w").min("v"));
        }
        try (ProjectedGraph graph = graphs.project("wide", flawed)) {
            assertThatExceptionOfType(InvalidValuesException.class)
                    .isThrownBy(() -> graph.stats(pageRank().relationshipWeightProperty("w")));
            assertThat(graph.stats(pageRank().relationshipWeightProperty("v")).ranIterations())
                    .isPositive();
        }
    }

    @Test
    void refusesWhatIsPastTheLimitsAndTakesAllInstead() {
        Map<String, Supplier<Object>> excessive = Map.of(
                "2,000 labels", () -> Projection.nodes(names("L", 100_000)),
                "2,000 relationship types", () -> Projection.fromNative("L0", List.of(names("T", 2001))),
                "2,000 properties on 'L0'",
                        () -> Projection.fromNative(
                                Map.of("L0", Map.of("properties", List.of(names("p", 2001)))), "T0"),
                "100 filters on 'L0'",
                        () -> new NodeSelection("L0", "L0", List.of(), Collections.nCopies(101, ANYTHING), false),
                "50,000 filters",
                        () -> Projection.nodes(names("L", 501))
                                .eachLabel(n -> new NodeSelection(
                                        n.name(), n.label(), List.of(), Collections.nCopies(100, ANYTHING), false)));
        excessive.forEach((limit, projection) -> assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(projection::get)
                .withMessageContaining("at most " + limit));

        try (ProjectedGraph graph = graphs.projectNative("all", Projection.ALL, Projection.ALL)) {
            assertThat(graph.size()).isEqualTo(new GraphSize(40, count("()-->()")));
        }
    }
}
