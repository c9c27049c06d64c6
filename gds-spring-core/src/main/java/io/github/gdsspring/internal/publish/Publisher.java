package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.Events;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.publish.Computed;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/** The verbs that store results. A null type means node properties; a null property means one that GDS names. */
public record Publisher(
        LoadedGraph graph,
        OpenGraph open,
        AlgorithmRunner runner,
        RowStreams streams,
        Conversions conversions,
        Events events) {

    /** Runs GDS's own write, after checking that it doubles and destroys nothing. */
    public Map<String, Value> write(Algorithm algorithm, @Nullable String type, @Nullable String property) {
        AlgorithmCall call = prepareWrite(algorithm, type, property);
        Layer layer = new Layer(type, property == null ? List.of() : List.of(property), Set.of());
        if (algorithm.options().get("predictedProbabilityProperty") instanceof String second) {
            BusinessData.requireOverwritable(graph, open, List.of(second), List.of());
        }
        if (type == null) {
            BusinessData.requireOverwritable(graph, open, layer.properties(), seedOf(algorithm));
        } else {
            requireUnwritten(layer, () -> Objects.requireNonNullElse(scopes().ofAlgorithm(call), Set.of()));
        }
        return runner.write(call);
    }

    public Map<String, Value> append(Algorithm algorithm, String type, @Nullable String property) {
        return runner.write(prepareWrite(algorithm, type, property));
    }

    public PublishSummary replace(
            Algorithm algorithm, @Nullable String type, @Nullable String property, ReplaceOptions options) {
        requireMayPublish();
        AlgorithmRunner.names("", type, property).values().forEach(Identifiers::quote);
        for (String option : List.of("writeNodeIds", "writeCosts")) {
            if (Boolean.TRUE.equals(algorithm.options().get(option))) {
                throw new InvalidOptionException(
                        "replace stores only a path's cost. Use write for the option " + option + ".");
            }
        }
        AlgorithmCall call = runner.check(algorithm, Algorithm.Mode.STREAM, Map.of());
        Layer layer = Result.layerOf(call, type, property);
        BusinessData.requireDerived(
                graph,
                open.writer(),
                layer,
                seedOf(algorithm),
                options.scopeLabels().isEmpty());
        try (LayerScan scan = scan(layer, false)) {
            // Node properties seldom need the scope looked up, since most results have a value for every node.
            Set<Long> scope = type == null ? null : scope(scopes().ofAlgorithm(call), options);
            if (scope != null) {
                scan.begin(scope);
            }
            Result result = Result.of(call, streams, layer);
            if (scope == null) {
                boolean everyNodeHasOne =
                        result.sources().size() == graph.size().nodeCount();
                scope = scope(everyNodeHasOne ? Set.of() : scopes().ofAlgorithm(call), options);
            }
            scope.addAll(result.sources());
            return replace(result, scan, scope, options);
        }
    }

    public PublishSummary replace(Computed values, ReplaceOptions options) {
        Result result = read(values, true, options.scopeLabels().isEmpty());
        Set<Long> scope = scope(scopes().ofNodes(result.sources()), options);
        long outside =
                result.sources().stream().filter(node -> !scope.contains(node)).count();
        if (outside > 0) {
            throw new NodeNotInGraphException(
                    "%d of the nodes that are given values are not in the graph '%s', so a later run would never clear them. Leave them out, or widen the scope in ReplaceOptions."
                            .formatted(outside, graph.prefix()));
        }
        return replace(result, scan(result.layer(), false), scope, options);
    }

    public PublishSummary write(Computed values) {
        Result result = read(values, values instanceof Computed.Nodes, false);
        if (result.layer().isRelationships()) {
            requireUnwritten(result.layer(), result::sources);
        }
        return store(result, false);
    }

    public PublishSummary append(Computed.Relationships values) {
        return store(read(values, false, false), true);
    }

    private Result read(Computed values, boolean overwrites, boolean withinGraph) {
        requireMayPublish();
        ComputedRows rows = new ComputedRows(values, conversions);
        if (overwrites) {
            BusinessData.requireDerived(
                    graph, open.writer(), rows.layer(), rows.layer().communities(), withinGraph);
            BusinessData.requireNoKey(graph, rows);
        }
        return Result.of(rows, open.writer());
    }

    private PublishSummary replace(Result result, LayerScan scan, Set<Long> scope, ReplaceOptions options) {
        LayerUpdate update = new LayerUpdate(open, result, scan);
        update.compare(scope);
        Gates.check(options, result.layer().name(), update.newShape(), update.oldShape());
        return announce(update.write(options.batchSize()));
    }

    private PublishSummary store(Result result, boolean appends) {
        LayerUpdate update = new LayerUpdate(open, result, scan(result.layer(), appends));
        update.compare(result.sources());
        return announce(update.write(ReplaceOptions.defaults().batchSize()));
    }

    private LayerScan scan(Layer layer, boolean appends) {
        return new LayerScan(open.writer(), new LayerStore(layer, appends));
    }

    private PublishSummary announce(PublishSummary summary) {
        events.tell(listener -> listener.onPublished(graph.prefix(), summary));
        return summary;
    }

    private Set<Long> scope(@Nullable Set<Long> sources, ReplaceOptions options) {
        Scopes scopes = scopes();
        Set<Long> scope = scopes.ofStoredLabels(options.scopeLabels());
        if (sources != null) {
            scope.addAll(sources);
        } else if (options.scopeLabels().isEmpty() && options.allowsEmpty()) {
            throw new InvalidOptionException(
                    "The result is empty and the graph has several labels, so it is not clear whose results to clear. Name the label in ReplaceOptions.scope.");
        } else if (options.scopeLabels().isEmpty()) {
            scope.addAll(scopes.all());
        }
        return scope;
    }

    private static List<Object> seedOf(Algorithm algorithm) {
        return Stream.ofNullable(algorithm.options().get("seedProperty")).toList();
    }

    private AlgorithmCall prepareWrite(Algorithm algorithm, @Nullable String type, @Nullable String property) {
        requireMayPublish();
        return runner.check(algorithm, Algorithm.Mode.WRITE, AlgorithmRunner.names("write", type, property));
    }

    void requireUnwritten(Layer layer, Supplier<Set<Long>> sources) {
        Calls calls = open.writer().calls();
        Statement any = Statement.of("RETURN COUNT { ()-[:%s]->() }".formatted(Identifiers.quote(layer.name())));
        LayerStore store = new LayerStore(layer, false);
        if (calls.single(any).get(0).asLong() > 0
                && LayerScan.inParts(sources.get()).stream().anyMatch(part -> store.anyStartsAt(part, calls))) {
            throw new PublishRefusedException(
                    "The nodes already have '%s' relationships, which write would double. Use replace to bring them up to date, or append to add to them."
                            .formatted(layer.name()));
        }
    }

    Scopes scopes() {
        return new Scopes(graph, runner, streams, open.writer());
    }

    void requireMayPublish() {
        open.lease().check();
        open.requireNoCallerTransaction();
        graph.requireDatabaseIds("store results");
        if (!open.store().hasSameIdsAs(open.writer())) {
            throw new PublishRefusedException(
                    "The analytics server does not hold a replica of the application's database, so its node ids would name strangers there. Point analytics.gds.connection.uri at a member of the same cluster.");
        }
    }
}
