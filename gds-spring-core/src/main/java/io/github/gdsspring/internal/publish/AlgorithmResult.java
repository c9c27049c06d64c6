package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.RowCall;
import io.github.gdsspring.internal.run.RowSource;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.internal.store.result.NodeReads;
import io.github.gdsspring.internal.store.result.PropertyWrites;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/** Gets from an algorithm the values that its write mode would store, without storing them. */
final class AlgorithmResult implements AutoCloseable {

    private final Publisher publisher;
    private final AlgorithmCall call;
    private final Layer layer;
    private final Route.Way way;
    private final List<String> sources;

    private @Nullable StagedProperties staged;

    private AlgorithmResult(Publisher publisher, Route route) {
        this.publisher = publisher;
        this.call = route.call();
        this.layer = route.layer();
        this.way = route.way();
        this.sources = route.sources();
    }

    /** Checks the algorithm, and chooses the route to its values. Nothing runs yet. */
    static AlgorithmResult plan(
            Publisher publisher, Algorithm algorithm, @Nullable String type, @Nullable String property) {
        return new AlgorithmResult(publisher, Route.choose(publisher, algorithm, type, property));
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
        if (way == Route.Way.ON_SERVER) {
            return leaveOnServer(scope, memory);
        }
        if (way == Route.Way.STREAMED && call.columns().arePaths()) {
            return search(scope, memory);
        }
        Result result = new Result(
                layer,
                memory,
                expectedRows(scope),
                Math.max(sources.size(), call.shape().dimension()));
        switch (way) {
            case MUTATED -> stage().forEach(row -> add(result, scope, row));
            case BY_NAME ->
                publisher
                        .streams()
                        .forEachProjected(
                                call,
                                List.of("nodeId", "values"),
                                row -> add(
                                        result,
                                        scope,
                                        Stream.concat(
                                                        Stream.of(row[0]),
                                                        sources.stream().map(row[1]::get))
                                                .toArray(Value[]::new)));
            case WRITTEN -> readBack(result, scope, run);
            default -> publisher.streams().forEachProjected(call, streamedColumns(), adding(result, scope));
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

    /** Returns the most rows there can be, or 0 if that is not known. */
    private long expectedRows(ReplaceScope scope) {
        RowCall.Shape shape = call.shape();
        long nodes = publisher.graph().size().nodeCount();
        if (!layer.isRelationships() || shape.hasRowPerNode()) {
            return scope.mostSources();
        }
        return shape.mostRows() == Long.MAX_VALUE || shape.isRanked()
                ? 0
                : scope.graphNodes().size() * (shape.mostRows() / nodes);
    }

    /** A path through a deleted node is not stored. The search runs again without that node, as it does for a list. */
    private Result search(ReplaceScope scope, ClientMemory memory) {
        for (int search = 1; ; search++) {
            Result result = new Result(layer, memory, 0, sources.size());
            long lost = publisher
                    .streams()
                    .forEachStored(
                            search == 1 ? call : call.withoutDeletedNodes(), streamedColumns(), adding(result, scope));
            if (lost > 0 && search < RowSource.SEARCHES) {
                continue;
            }
            if (lost > 0 && result.size() == 0) {
                throw RowSource.pathLost(call.procedure());
            }
            LongStream.range(0, lost).forEach(row -> result.countDeletedRow());
            return result;
        }
    }

    /** Bellman-Ford streams negative cycles in place of paths, and stores them only when asked. */
    private List<String> skipIf() {
        return AlgorithmLayers.storesNegativeCycles(call.algorithm())
                ? List.of()
                : call.columns().names(column -> column.name().equals("isNegativeCycle"));
    }

    private List<String> streamedColumns() {
        StreamColumns columns = call.columns();
        List<String> read = new ArrayList<>();
        Stream.of(Role.SOURCE, Role.TARGET)
                .map(columns::with)
                .filter(Objects::nonNull)
                .forEach(read::add);
        read.addAll(skipIf());
        read.addAll(sources);
        return read;
    }

    private Consumer<Value[]> adding(Result result, ReplaceScope scope) {
        boolean rootIsOwnParent = call.algorithm().spec().has(Trait.ROOT_IS_OWN_PARENT);
        boolean skips = !skipIf().isEmpty();
        return row -> {
            if (!(rootIsOwnParent && row[0].equals(row[1])) && (!skips || row[2].isFalse())) {
                add(result, scope, row);
            }
        };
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
        try (Staging staging =
                () -> PropertyUpdate.clear(new PropertyWrites(sources, -1), all, PropertyUpdate.BATCH_SIZE, run)) {
            publisher.runner().write(call, () -> {});
            LongColumn nodes = scope.graphNodes().toColumn();
            new NodeReads(publisher.open().writer())
                    .forEachValue(
                            nodes,
                            sources.get(0),
                            value -> result.add(nodes.get(result.size()), 0, new Value[] {
                                Objects.requireNonNullElse(value, Values.NULL)
                            }));
        }
    }

    /** Removes a staged property when it is closed, without hiding an earlier failure. */
    private interface Staging extends AutoCloseable {

        @Override
        void close();
    }
}
