package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.RowCall;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.internal.store.result.NodeReads;
import io.github.gdsspring.internal.store.result.PropertyWrites;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/** Gets from an algorithm the values that its write mode would store, without storing them. */
final class AlgorithmResult implements AutoCloseable {

    private static final String PROBABILITIES = "predictedProbabilityProperty";

    private final Publisher publisher;
    private final AlgorithmCall call;
    private final Layer layer;
    private final Way way;

    /** For each of the layer's properties, its column in the stream or its name while it is staged. */
    private final List<String> sources;

    private @Nullable StagedProperties staged;

    private AlgorithmResult(Publisher publisher, AlgorithmCall call, Layer layer, Way way, List<String> sources) {
        this.publisher = publisher;
        this.call = call;
        this.layer = layer;
        this.way = way;
        this.sources = sources;
    }

    /** Checks the algorithm, and chooses the way to its values. Nothing runs yet. */
    static AlgorithmResult plan(
            Publisher publisher, Algorithm algorithm, @Nullable String type, @Nullable String property) {
        ServerCapabilities server = publisher.graph().engineGraph().capabilities();
        Predicate<Mode> has = mode -> server.has(algorithm.spec().procedure(mode));
        if (type == null && property != null && !has.test(Mode.STREAM) && has.test(Mode.WRITE)) {
            String name = "gdsSpringStaged_" + property;
            AlgorithmCall call = publisher.runner().check(algorithm, Mode.WRITE, Map.of("writeProperty", name));
            return new AlgorithmResult(publisher, call, Layer.of(null, List.of(property)), Way.WRITTEN, List.of(name));
        }
        StreamColumns columns = StreamColumns.of(algorithm, server);
        boolean streamsOthers = algorithm.spec().has(Trait.STORES_OTHER_VALUES)
                || algorithm.options().containsKey(PROBABILITIES);
        boolean staysOnServer =
                columns.with(Role.VECTOR) != null && publisher.open().writesWhereItRuns();
        if (type != null || !(streamsOthers || staysOnServer) || !has.test(Mode.MUTATE)) {
            return streamed(publisher, algorithm, columns, type, property);
        }
        String name = "gdsSpring" + UUID.randomUUID().toString().replace("-", "");
        Map<String, String> names = new HashMap<>(Map.of("mutateProperty", name));
        List<String> sources = new ArrayList<>(suffixed(algorithm, name));
        if (algorithm.options().containsKey(PROBABILITIES)) {
            names.put(PROBABILITIES, name + "Probabilities");
            sources.add(name + "Probabilities");
        }
        AlgorithmCall call = publisher.runner().check(algorithm, Mode.MUTATE, names);
        return new AlgorithmResult(
                publisher,
                call,
                layerWrittenBy(algorithm, null, property),
                streamsOthers ? Way.MUTATED : Way.ON_SERVER,
                sources);
    }

    /** Returns where GDS's own write stores the result, given these names. Paths have no property of the caller's. */
    static Layer layerWrittenBy(Algorithm algorithm, @Nullable String type, @Nullable String property) {
        List<String> properties =
                new ArrayList<>(property == null ? List.of("totalCost") : suffixed(algorithm, property));
        if (algorithm.options().get(PROBABILITIES) instanceof String probabilities) {
            properties.add(probabilities);
        }
        if (isSet(algorithm, "writeNodeIds")) {
            properties.add("nodeIds");
        }
        if (isSet(algorithm, "writeCosts")) {
            properties.add("costs");
        }
        return Layer.of(type, properties);
    }

    AlgorithmCall call() {
        return call;
    }

    Layer layer() {
        return layer;
    }

    /** Runs the algorithm, and keeps the rows of the nodes that the scope admits. */
    Result compute(ReplaceScope scope, ClientMemory memory, RecordedRun run) {
        if (call.isEmpty()) {
            return new Result(layer, memory, 0, 0);
        }
        if (way == Way.ON_SERVER) {
            return leaveOnServer(scope, memory);
        }
        Result result = new Result(
                layer,
                memory,
                expectedRows(scope),
                Math.max(sources.size(), call.shape().dimension()));
        switch (way) {
            case MUTATED -> stage().forEach(row -> add(result, scope, row));
            case WRITTEN -> readBack(result, scope, run);
            default -> stream(result, scope);
        }
        result.setZeroVectors(call.zeroVectors());
        return result;
    }

    @Override
    public void close() {
        if (staged != null) {
            staged.close();
        }
    }

    private static AlgorithmResult streamed(
            Publisher publisher,
            Algorithm algorithm,
            StreamColumns columns,
            @Nullable String type,
            @Nullable String property) {
        AlgorithmCall call = publisher.runner().check(algorithm, Mode.STREAM, Map.of());
        String levels = isSet(algorithm, "includeIntermediateCommunities") ? columns.with(Role.LEVELS) : null;
        String value = levels != null ? levels : columns.with(Role.RESULT);
        if (value == null
                || columns.with(Role.SOURCE) == null
                || (type == null) != (columns.with(Role.TARGET) == null)) {
            throw new InvalidOptionException(
                    "The rows of %s are not one value for each %s, so replace cannot store them. Use write, or stream them and replace Computed values."
                            .formatted(call.procedure(), type == null ? "node" : "pair of nodes"));
        }
        List<String> properties = layerWrittenBy(algorithm, type, property == null ? value : property)
                .properties();
        List<String> sources = new ArrayList<>(properties);
        sources.set(0, value);
        Map<String, Layer.Ids> communities =
                columns.with(Role.COMMUNITY) == null ? Map.of() : Map.of(properties.get(0), idsOf(algorithm));
        return new AlgorithmResult(publisher, call, new Layer(type, properties, communities), Way.STREAMED, sources);
    }

    private static Layer.Ids idsOf(Algorithm algorithm) {
        if (algorithm.options().containsKey("seedProperty") || isSet(algorithm, "consecutiveIds")) {
            return Layer.Ids.AS_GIVEN;
        }
        return algorithm.spec().has(Trait.MARKS_NOISE) ? Layer.Ids.LASTING_BUT_NOISE : Layer.Ids.LASTING;
    }

    private static List<String> suffixed(Algorithm algorithm, String name) {
        return algorithm.spec().has(Trait.SUFFIXES_PROPERTIES)
                ? Stream.of("auth", "hub")
                        .map(score -> algorithm.options().getOrDefault(score + "Property", score) + name)
                        .toList()
                : List.of(name);
    }

    private static boolean isSet(Algorithm algorithm, String option) {
        return Boolean.TRUE.equals(algorithm.options().get(option));
    }

    /** Returns the most rows there can be, or 0 if that is not known. */
    private long expectedRows(ReplaceScope scope) {
        RowCall.Shape shape = call.shape();
        long nodes = publisher.graph().size().nodeCount();
        if (!layer.isRelationships() || shape.hasRowPerNode()) {
            return scope.mostSources();
        }
        return shape.mostRows() == Long.MAX_VALUE || shape.isRanked()
                ? 0
                : scope.mostSources() * (shape.mostRows() / nodes);
    }

    private void stream(Result result, ReplaceScope scope) {
        StreamColumns columns = call.columns();
        // Bellman-Ford streams negative cycles in place of paths, and stores them only when asked.
        List<String> skipIf = isSet(call.algorithm(), "writeNegativeCycles")
                ? List.of()
                : columns.names(column -> column.name().equals("isNegativeCycle"));
        List<String> read = new ArrayList<>();
        Stream.of(Role.SOURCE, Role.TARGET)
                .map(columns::with)
                .filter(Objects::nonNull)
                .forEach(read::add);
        read.addAll(skipIf);
        read.addAll(sources);
        boolean rootIsOwnParent = call.algorithm().spec().has(Trait.ROOT_IS_OWN_PARENT);
        publisher.streams().forEachProjected(call, read, row -> {
            if (!(rootIsOwnParent && row[0].equals(row[1])) && (skipIf.isEmpty() || row[2].isFalse())) {
                add(result, scope, row);
            }
        });
    }

    private void add(Result result, ReplaceScope scope, Value[] row) {
        if (scope.admits(row[0].asLong())) {
            result.add(row[0].asLong(), layer.isRelationships() ? row[1].asLong() : 0, row);
        }
    }

    private Result leaveOnServer(ReplaceScope scope, ClientMemory memory) {
        NodeSet nodes = scope.graphNodes();
        Statement vector = stage().valueOfNode();
        long dimension = call.shape().dimension();
        if (dimension == 0) {
            dimension = publisher
                    .graph()
                    .queries()
                    .listLength(sources.get(0), call.subgraph().labelFilter());
        }
        return Result.onServer(layer, memory, nodes, new Result.OnServer(vector, dimension));
    }

    private StagedProperties stage() {
        staged = StagedProperties.mutate(publisher, call, sources);
        return staged;
    }

    /** The staged name is the same for every run, so that a rerun removes what a crash has left. The lock keeps runs apart. */
    private void readBack(Result result, ReplaceScope scope, RecordedRun run) {
        run.lock();
        NodeSet all = new Coverages(publisher).ofAlgorithm(call).nodes().get();
        try {
            publisher.runner().write(call);
            LongColumn nodes = scope.graphNodes().toColumn();
            new NodeReads(publisher.open().writer())
                    .forEachValue(
                            nodes,
                            sources.get(0),
                            value -> result.add(nodes.get(result.size()), 0, new Value[] {
                                Objects.requireNonNullElse(value, Values.NULL)
                            }));
        } finally {
            PropertyUpdate.clear(new PropertyWrites(sources, -1), all, PropertyUpdate.BATCH_SIZE, run);
        }
    }

    private enum Way {
        /** From the stream mode. */
        STREAMED,
        /** From the graph, after the mutate mode. */
        MUTATED,
        /** The same, but the server copies them from the graph to the database. */
        ON_SERVER,
        /** From the database, under another name, since the algorithm has only a write mode. */
        WRITTEN
    }
}
