package io.github.gdsspring.algorithm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertAll;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.embedded.ServerLine;
import io.github.gdsspring.internal.option.Option;
import io.github.gdsspring.pipeline.GraphSageEmbedding;
import io.github.gdsspring.pipeline.LinkPrediction;
import io.github.gdsspring.pipeline.NodeClassification;
import io.github.gdsspring.pipeline.NodeRegression;
import io.github.gdsspring.result.StoredNode;
import io.github.gdsspring.result.Yield;
import io.github.gdsspring.testserver.TestServer;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Record;
import org.neo4j.driver.exceptions.ClientException;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/** Holds the spec against the server of either line. */
class ConformanceTest {

    /** Procedures that end like a mode and are no algorithm of the spec, by the start of their name. */
    private static final Map<String, String> EXCLUSIONS = Map.of(
            "gds.graph.", "the catalog",
            "gds.ml.kge.", "scores embeddings that were trained outside GDS",
            "gds.splitRelationships.", "splits for a training outside GDS; a pipeline splits by itself",
            "gds.alpha.ml.splitRelationships.", "the same under its name on LTS");

    /** The algorithms that a model makes. The tests of the pipeline package run each of their modes. */
    private static final Map<String, Class<?>> PREDICTIONS = Map.of(
            "gds.beta.graphSage", GraphSageEmbedding.class,
            "gds.beta.pipeline.linkPrediction.predict", LinkPrediction.class,
            "gds.beta.pipeline.nodeClassification.predict", NodeClassification.class,
            "gds.alpha.pipeline.nodeRegression.predict", NodeRegression.class);

    private static final Map<Mode, Class<?>> MODES = Map.of(
            Mode.STREAM, Algorithm.Streams.class,
            Mode.STATS, Algorithm.HasStats.class,
            Mode.MUTATE, Algorithm.Mutates.class,
            Mode.WRITE, Algorithm.Writes.class);

    /** The settings are the caller's own, and a path is made of virtual relationships that repeat nodeIds and costs. */
    private static final Set<String> UNMAPPED = Set.of("configuration", "path", "route");

    /** LTS lacks these columns. */
    private static final Set<String> NOT_IN_READY_MADE_ROWS = Set.of("remainingSizes", "resultingComponents");

    private static final Map<String, List<String>> COLUMNS_BY_PROCEDURE = new HashMap<>();

    private static TinyGraph graph;
    private static boolean calendar;

    @BeforeAll
    static void readServer() {
        graph = new TinyGraph();
        calendar = TestServer.shared().line() == ServerLine.CALENDAR;
        TestServer.shared()
                .run("""
                        SHOW PROCEDURES YIELD name, returnDescription, isDeprecated
                        WHERE name STARTS WITH 'gds.' AND NOT isDeprecated
                        RETURN name, [column IN returnDescription | column.name]""")
                .forEach(row -> COLUMNS_BY_PROCEDURE.put(
                        row.get(0).asString(), row.get(1).asList(value -> value.asString())));
    }

    @AfterAll
    static void wipe() {
        TestServer.shared().wipe();
    }

    static Stream<Example> algorithms() {
        return Example.ofEachAlgorithm().filter(example -> calendar || Example.onLts(example.factory()));
    }

    @Test
    void theSpecHasExactlyTheModesThatThisLineHas() {
        List<String> offered = COLUMNS_BY_PROCEDURE.keySet().stream()
                .filter(name -> name.matches(".*\\.(stream|stats|mutate|write)|gds\\.triangles"))
                .filter(name -> EXCLUSIONS.keySet().stream().noneMatch(name::startsWith))
                .toList();

        List<String> specified = Stream.concat(
                        algorithms()
                                .flatMap(example -> example.modes(calendar).stream()
                                        .map(example.algorithm().spec()::procedure)),
                        PREDICTIONS.entrySet().stream()
                                .flatMap(prediction -> MODES.entrySet().stream()
                                        .filter(mode -> mode.getValue().isAssignableFrom(prediction.getValue()))
                                        .map(mode -> prediction.getKey() + "." + mode.getKey())))
                .toList();

        assertThat(specified).filteredOn(name -> !name.contains(".pipeline.")).hasSize(calendar ? 189 : 169);

        assertThat(offered)
                .filteredOn(name -> !specified.contains(name))
                .as("missing from the spec")
                .isEmpty();
        assertThat(specified)
                .filteredOn(name -> !offered.contains(name))
                .as("missing from the server")
                .isEmpty();
    }

    @Test
    void theRecordsOfPredictionsNameOnlyColumnsThatTheServerHas() {
        Map<String, Mode> modes = Map.of("Row", Mode.STREAM, "MutateSummary", Mode.MUTATE, "WriteSummary", Mode.WRITE);
        PREDICTIONS.forEach((procedure, type) -> {
            List<Class<?>> records = Stream.concat(Stream.of(type), Stream.of(type.getInterfaces()))
                    .flatMap(owner -> Stream.of(owner.getDeclaredClasses()))
                    .filter(record -> modes.containsKey(record.getSimpleName()))
                    .toList();
            assertThat(records)
                    .as(procedure)
                    .isNotEmpty()
                    .allSatisfy(record -> assertThat(
                                    COLUMNS_BY_PROCEDURE.get(procedure + "." + modes.get(record.getSimpleName())))
                            .containsAll(components(record).keySet()));
        });
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void everyModeRunsAndItsRecordFitsItsColumns(Example example) {
        Algorithm algorithm = example.runnable();
        assertAll(example.modes(calendar).stream().map(mode -> () -> {
            String procedure = algorithm.spec().procedure(mode);
            Map<String, RecordComponent> components = components(example.resultType(mode));
            List<String> columns = COLUMNS_BY_PROCEDURE.get(procedure).stream()
                    .filter(column -> !UNMAPPED.contains(column) && !NOT_IN_READY_MADE_ROWS.contains(column))
                    .toList();
            assertThat(components.keySet()).as(procedure).containsExactlyInAnyOrderElementsOf(columns);
            if (mode == Mode.STREAM && calendar) {
                assertThat(COLUMNS_BY_PROCEDURE.get(procedure))
                        .filteredOn(column -> !UNMAPPED.contains(column))
                        .containsExactlyInAnyOrderElementsOf(algorithm.spec().columns().stream()
                                .map(AlgorithmSpec.Column::name)
                                .toList());
            }

            List<Record> rows = graph.call(algorithm, mode, algorithm.options(mode));
            assertThat(rows).as(procedure).isNotEmpty();
            rows.forEach(row -> assertFits(procedure, components, row.asMap()));
        }));
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void theServerAcceptsEveryOption(Example example) {
        List<Executable> calls = new ArrayList<>();
        List<Mode> modes = example.modes(calendar);
        for (Method step : example.steps()) {
            Option option = example.option(step);
            boolean limited = !modes.stream().allMatch(mode -> option.isIn(mode.toString()))
                    && !step.getName().equals("writeConcurrency");
            for (Mode mode : limited
                    ? modes
                    : modes.stream()
                            .filter(each -> option.isIn(each.toString()))
                            .limit(1)
                            .toList()) {
                boolean declared = option.isIn(mode.toString()) && (calendar || Example.onLts(step));
                example.after(step).forEach(algorithm -> calls.add(() -> assertAccepted(declared, algorithm, mode)));
            }
        }
        modes.forEach(mode -> calls.add(() -> assertAccepted(true, example.withEveryOption(mode, calendar), mode)));
        Example.ofEachFactory()
                .filter(overload -> overload.toString().equals(example.toString()))
                .map(overload -> overload.runnable().nodeLabels("Town").logProgress(false))
                .forEach(algorithm -> calls.add(() -> {
                    Mode mode = example.modes().get(0);
                    assertThat(graph.call(algorithm, mode, algorithm.options(mode)))
                            .isNotEmpty();
                }));
        assertAll(calls);
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void reproducibleGivesTheSameRowsAgain(Example example) {
        Algorithm algorithm = example.runnable();
        Mode mode = example.modes().get(0);
        List<Map<String, Object>> first = results(graph.call(algorithm, mode, algorithm.options(mode)));

        assertThat(results(graph.call(algorithm, mode, algorithm.options(mode))))
                .containsExactlyInAnyOrderElementsOf(first);
    }

    private static List<Map<String, Object>> results(List<Record> rows) {
        return rows.stream()
                .map(row -> {
                    Map<String, Object> values = new HashMap<>(row.asMap());
                    values.keySet().removeIf(column -> UNMAPPED.contains(column) || column.endsWith("Millis"));
                    return values;
                })
                .toList();
    }

    /** What the spec keeps from a mode or a line is sent as well, to prove that the server lacks it. */
    private static void assertAccepted(boolean declared, Algorithm algorithm, Mode mode) {
        String call = algorithm.spec().procedure(mode) + algorithm.options();
        ThrowingCallable run = () -> graph.call(algorithm, mode, algorithm.options());
        if (declared) {
            assertThatCode(run).as(call).doesNotThrowAnyException();
        } else {
            assertThatThrownBy(run, "%s", call).isInstanceOf(ClientException.class);
        }
    }

    private static Map<String, RecordComponent> components(Class<?> type) {
        return Stream.of(type.getRecordComponents())
                .collect(Collectors.toMap(
                        component -> component.isAnnotationPresent(Yield.class)
                                ? component.getAnnotation(Yield.class).value()
                                : component.getName(),
                        component -> component));
    }

    private static boolean nullable(RecordComponent component) {
        return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    private static void assertFits(String where, Map<String, RecordComponent> components, Map<?, ?> values) {
        components.forEach((column, component) -> {
            Object value = values.get(column);
            if (value != null || !nullable(component)) {
                assertFits(where + " " + column, ResolvableType.forType(component.getGenericType()), value);
            }
        });
    }

    private static void assertFits(String where, ResolvableType type, Object value) {
        Class<?> wanted = ClassUtils.resolvePrimitiveIfNecessary(type.toClass());
        if (wanted == Distribution.class) {
            Map<String, RecordComponent> figures = components(Distribution.class);
            Map<Object, Object> widened = new HashMap<>();
            ((Map<?, ?>) value).forEach((name, figure) -> widened.put(name, ((Number) figure).doubleValue()));
            assertThat(widened.keySet()).as(where).isSubsetOf(figures.keySet());
            assertFits(where, figures, widened);
            return;
        }
        assertThat(value).as(where).isInstanceOf(wanted == StoredNode.class ? Long.class : wanted);
        if (value instanceof Collection<?> elements) {
            elements.forEach(element -> assertFits(where, type.getGeneric(0), element));
        }
    }
}
