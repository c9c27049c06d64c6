package io.github.gdsspring.algorithm;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.embedded.ServerLine;
import io.github.gdsspring.internal.option.Settings;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.Shape;
import io.github.gdsspring.publish.StoredResult;
import io.github.gdsspring.testserver.TestServer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Timeout;
import org.neo4j.driver.Record;
import org.springframework.beans.BeanUtils;

/** The base of tests that compare ways to store a result on {@link RandomTowns}. {@code -Dtowns.seed} gives another graph. */
@Timeout(120)
abstract class DifferentialTest {

    static final String NAME = "result";

    static TestServer server;
    static GdsGraphs graphs;
    static ProjectedGraph directed;
    static ProjectedGraph undirected;

    @BeforeAll
    static void load() {
        server = TestServer.shared();
        RandomTowns.load(server, Long.getLong("towns.seed", 12));
        graphs = GdsGraphs.builder(server.driver()).withoutSweeper().build();
        directed = graphs.project("directed", RandomTowns.projection("NATURAL"));
        undirected = graphs.project("undirected", RandomTowns.projection("UNDIRECTED"));
    }

    @AfterEach
    final void clear() {
        StoredValues.clear(server);
    }

    @AfterAll
    static void wipe() {
        graphs.close();
        server.wipe();
    }

    static StoredValues assertStoresTheSame(Algorithm algorithm) {
        return assertStoresTheSame(graphFor(algorithm), algorithm);
    }

    /** Returns what {@code replace} stores in a database without results. */
    static StoredValues assertStoresTheSame(ProjectedGraph graph, Algorithm algorithm) {
        List<?> before = stateOf(graph);
        PublishSummary first = replace(graph, algorithm);
        StoredValues replaced = StoredValues.read(server);
        assertThat(first.created()).isPositive();
        Map<String, List<Long>> recorded = recordedCounts();
        assertChangesNothing("a second replace", graph, algorithm, replaced);

        StoredValues.clear(server);
        write(graph, algorithm);
        StoredValues written = StoredValues.read(server);
        boolean renames = column(algorithm, Role.COMMUNITY) != null && !keepsItsIds(algorithm);
        assertSame(
                "replace against write",
                renames ? replaced.upToNaming() : replaced,
                renames ? written.upToNaming() : written);
        assertThat(recordedCounts()).as("the records of write").isEqualTo(recorded);
        assertChangesNothing("replace after write", graph, algorithm, written);

        assertThat(stateOf(graph)).isEqualTo(before);
        replaced.properties()
                .forEach((name, values) -> assertThat(Set.copyOf(values.values()))
                        .as("the different values of %s", name)
                        .hasSizeGreaterThan(1));
        return replaced;
    }

    private static void assertChangesNothing(
            String what, ProjectedGraph graph, Algorithm algorithm, StoredValues stored) {
        PublishSummary summary = replace(graph, algorithm);
        assertSame(what, StoredValues.read(server), stored);
        assertThat(summary.changedNothing()).as("%s gave %s", what, summary).isTrue();
    }

    static void assertSame(String what, StoredValues actual, StoredValues expected) {
        assertSame(what, actual.entries(), expected.entries());
    }

    static void assertSame(String what, List<?> actual, List<?> expected) {
        List<Object> surplus = new ArrayList<>(actual);
        List<Object> missing = new ArrayList<>(expected);
        missing.removeIf(surplus::remove);
        assertThat(surplus.size() + missing.size())
                .as(
                        "%s: of %d values, %d are surplus, such as %s, and %d are missing, such as %s",
                        what,
                        actual.size(),
                        surplus.size(),
                        surplus.stream().limit(4).toList(),
                        missing.size(),
                        missing.stream().limit(4).toList())
                .isZero();
    }

    private static Map<String, List<Long>> recordedCounts() {
        return graphs.results().list().stream().collect(Collectors.toMap(StoredResult::name, result -> {
            assertThat(result.finished()).isTrue();
            Shape shape = result.lastRun().shape();
            return List.of(shape.count(), shape.coveredNodes(), shape.nodesInScope());
        }));
    }

    /** Returns what storing must leave as it was: the graph's schema, the server's graphs and the memory that it keeps. */
    static List<?> stateOf(ProjectedGraph graph) {
        return List.of(
                server.run("CALL gds.graph.list($name) YIELD schemaWithOrientation", Map.of("name", graph.name()))
                        .get(0)
                        .asMap(),
                Set.copyOf(server.graphNames()),
                graph.estimate(degree()).graphBytes());
    }

    /** Returns each node's community or levels, as the bare driver streams them. */
    static SortedMap<Long, Object> streamed(Algorithm algorithm) {
        boolean levels = algorithm.options().containsKey("includeIntermediateCommunities");
        SortedMap<Long, Object> ids = new TreeMap<>();
        for (Record row : server.run(
                "CALL %s($graph, $options) YIELD nodeId, %s AS value RETURN gds.util.asNode(nodeId).number, value"
                        .formatted(
                                algorithm.spec().procedure(Mode.STREAM),
                                column(algorithm, levels ? Role.LEVELS : Role.RESULT)),
                Map.of("graph", graphFor(algorithm).name(), "options", algorithm.options(Mode.STREAM)))) {
            ids.put(row.get(0).asLong(), row.get(1).asObject());
        }
        return ids;
    }

    static long smallestSize(Algorithm algorithm) {
        return Collections.min(streamed(algorithm).values().stream()
                .collect(Collectors.groupingBy(id -> id, Collectors.counting()))
                .values());
    }

    static PublishSummary replace(ProjectedGraph graph, Algorithm algorithm) {
        if (algorithm instanceof Algorithm.WritesPaths<?> paths) {
            return graph.replace(paths, NAME);
        }
        return storesRelationships(algorithm)
                ? graph.replace((Algorithm.WritesRelationships<?>) algorithm, NAME, "value")
                : graph.replace((Algorithm.WritesProperty<?>) algorithm, NAME);
    }

    static void write(ProjectedGraph graph, Algorithm algorithm) {
        if (algorithm instanceof Algorithm.WritesPaths<?> paths) {
            graph.write(paths, NAME);
        } else if (storesRelationships(algorithm)) {
            graph.write((Algorithm.WritesRelationships<?>) algorithm, NAME, "value");
        } else {
            graph.write((Algorithm.WritesProperty<?>) algorithm, NAME);
        }
    }

    /** A named algorithm has the types of both. */
    private static boolean storesRelationships(Algorithm algorithm) {
        return algorithm instanceof NamedAlgorithm
                ? algorithm.options().containsKey("topK")
                : algorithm instanceof Algorithm.WritesRelationships;
    }

    static boolean keepsItsIds(Algorithm algorithm) {
        return algorithm.options().containsKey("seedProperty")
                || algorithm.options().containsKey("consecutiveIds");
    }

    static String column(Algorithm algorithm, Role role) {
        return Definition.known(algorithm.spec().procedure()).stream()
                .flatMap(known -> known.spec().columns().stream())
                .filter(column -> column.roles().contains(role))
                .map(AlgorithmSpec.Column::name)
                .findFirst()
                .orElse(null);
    }

    static ProjectedGraph graphFor(Algorithm algorithm) {
        return algorithm.spec().has(Trait.NEEDS_UNDIRECTED) ? undirected : directed;
    }

    /** Stands in for what a newer server adds: the spec has every algorithm of these servers. */
    static NamedAlgorithm unknown(String procedure) throws NoSuchMethodException {
        Definition bare = Definition.unknown(procedure, NamedAlgorithm.CONVENTIONAL);
        return BeanUtils.instantiateClass(
                NamedAlgorithm.class.getDeclaredConstructor(AlgorithmSpec.class, Settings.class),
                bare.spec(),
                bare.unset());
    }

    static Stream<Example> offering(Mode mode) {
        return Example.ofEachAlgorithm()
                .filter(example -> example.modes(isCalendar()).contains(mode));
    }

    static boolean isCalendar() {
        return server.line() == ServerLine.CALENDAR;
    }

    static Named<AbstractAlgorithm<?>> described(AbstractAlgorithm<?> algorithm) {
        return Named.of(algorithm.spec().procedure() + algorithm.options(), algorithm);
    }
}
