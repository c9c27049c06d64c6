package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.run.Pricing;
import io.github.gdsspring.internal.run.Request;
import io.github.gdsspring.internal.store.result.Holders;
import io.github.gdsspring.internal.store.result.StoredRelationships;
import io.github.gdsspring.publish.Shape;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/** The verbs that store by GDS's own write, once it is known to double and destroy nothing. */
public record GdsWriter(Publisher publisher) {

    /** Stores an algorithm's result. A null type means node properties; a null property means those that GDS names. */
    public Map<String, Value> write(
            Algorithm algorithm, @Nullable String type, @Nullable String property, boolean appends) {
        publisher.requireMayPublish();
        if (algorithm.spec().has(Trait.WRITTEN_FROM_STREAM)) {

            return new StreamedWrite(publisher, algorithm, appends).write(type, property);
        }
        AlgorithmCall call = publisher
                .runner()
                .check(algorithm, Algorithm.Mode.WRITE, AlgorithmRunner.names("write", type, property));
        // GDS would take the seeds of a graph that was put together anew for stored ones, and write only those that
        // change.
        boolean seedsSeemStored = property != null
                && property.equals(algorithm.options().get("seedProperty"))
                && publisher.graph().pinnedLabels().containsKey(property);
        if (seedsSeemStored || (call.runsOnCopy() && Request.mayGiveNan(algorithm))) {
            return new StreamedWrite(publisher, algorithm, appends).write(type, property);
        }
        Coverage coverage = new Coverages(publisher).ofAlgorithm(call);
        return recorded(
                Work.of(appends ? "append" : "write", algorithm),
                AlgorithmLayers.writtenBy(algorithm, type, property),
                coverage.isCertain() ? coverage : Coverage.of(new NodeSet()),
                type == null
                        && algorithm.spec().columns().stream()
                                .anyMatch(column -> column.roles().contains(Role.SCORE)
                                        || column.roles().contains(Role.VECTOR)),
                begin -> type == null && Request.mayGiveNan(algorithm) && !call.isEmpty()
                        ? writeChecked(call, property, begin)
                        : publisher.runner().write(call, begin));
    }

    /** GDS's write commits whatever it computes, so a result that may hold NaN goes by way of the graph, where it is checked. */
    private Map<String, Value> writeChecked(AlgorithmCall write, @Nullable String property, Runnable begin) {
        Route route = Route.mutated(Route.Way.ON_SERVER, publisher, write.algorithm(), property);
        try (StagedProperties staged = StagedProperties.mutate(publisher, route.call(), route.sources())) {
            long threads = Pricing.number(
                    write.configuration(), "writeConcurrency", Pricing.number(write.configuration(), "concurrency", 1));
            Statement statement = CatalogStatements.writeNodeProperties(
                    write.subgraph().labelFilter(),
                    renaming(route.sources(), route.layer().properties()),
                    (int) threads);
            long start = System.nanoTime();
            send(statement, begin);
            Map<String, Value> summary = new HashMap<>(staged.summary());
            summary.remove("mutateMillis");
            summary.put("writeMillis", StreamedWrite.millisSince(start));
            return summary;
        }
    }

    private static List<Map<String, String>> renaming(List<String> properties, List<String> storedNames) {
        return IntStream.range(0, properties.size())
                .mapToObj(index -> Map.of(properties.get(index), storedNames.get(index)))
                .toList();
    }

    private Map<String, Value> send(Statement statement, Runnable begin) {
        try (MemoryHold hold = publisher.graph().engineGraph().reserve(0, "Writing from")) {
            begin.run();
            return publisher.runner().write("Writing", hold, statement).get(0).asMap(value -> value);
        }
    }

    /** Stores properties that the graph holds, on the nodes of these of its labels. */
    public long nodeProperties(List<String> labels, List<String> properties, List<String> storedNames) {
        return fromGraph(
                "gds.graph.nodeProperties",
                Layer.of(null, storedNames),
                labels,
                CatalogStatements.writeNodeProperties(labels, renaming(properties, storedNames), publisher.threads()));
    }

    /** Stores relationships that mutate has added to the graph. */
    public long relationships(String type, List<String> properties) {
        LoadedGraph graph = publisher.graph();
        boolean wasProjected =
                graph.facts().types().containsKey(type) && !graph.mutatedTypes().contains(type);
        if (type.equals(GraphSchema.UNNAMED)
                || graph.facts().origin().inputTypes().contains(type)
                || (wasProjected && !graph.facts().origin().inputTypes().isEmpty())) {
            throw new PublishRefusedException(
                    "The relationships '%s' came from the database, so writing them would copy the stored ones. Nothing was written. Write a type that mutate added."
                            .formatted(type));
        }
        if (Objects.requireNonNull(graph.schema().types().get(type)).undirected()) {
            throw new PublishRefusedException(
                    "The relationships '%s' are undirected, and GDS would store each of them twice. Nothing was written. Stream them, and store one of each pair as Computed.relationships."
                            .formatted(type));
        }
        return fromGraph(
                "gds.graph.relationship",
                Layer.of(type, properties),
                new Coverages(publisher).allLabels(),
                CatalogStatements.writeRelationships(type, properties, publisher.threads()));
    }

    /** Takes the run's lock, so that the answer holds until the run has written. */
    static void requireUnwritten(Layer layer, ReplaceScope scope, RecordedRun run) {
        run.lock();
        if (new StoredRelationships(run.store(), layer.name(), List.of(), null).count() > 0
                && Holders.count(run.store(), scope.nodes(), layer.names()) > 0) {
            throw new PublishRefusedException(
                    "The nodes already have '%s' relationships, which write would double. Use replace to bring them up to date, or append to add to them."
                            .formatted(layer.name()));
        }
    }

    private long fromGraph(String procedure, Layer layer, List<String> labels, Statement statement) {
        Map<String, Value> summary = recorded(
                new Work("write", procedure, List.of(), null),
                layer,
                new Coverages(publisher).ofLabels(labels),
                false,
                begin -> labels.isEmpty() ? Map.of() : send(statement, begin));
        return summary.values().stream().mapToLong(Value::asLong).sum();
    }

    /**
     * The lock is kept while GDS works, since two runs at once could double relationships or give a community two ids. Where
     * each node's value is independent, as a score is, that would only make tenants' algorithms wait for each other.
     */
    private Map<String, Value> recorded(
            Work work,
            Layer layer,
            Coverage coverage,
            boolean isIndependent,
            Function<Runnable, Map<String, Value>> write) {
        ReplaceScope scope = new ReplaceScope(publisher, coverage);
        try (RecordedRun run = publisher.admit(work, layer, scope)) {
            Map<String, Value> summary = write.apply(() -> {
                if (layer.isRelationships() && work.verb().equals("write")) {
                    requireUnwritten(layer, scope, run);
                }
                run.begin();
                if (isIndependent) {
                    run.unlock();
                }
            });
            run.finish(Collections.nCopies(layer.names().size(), shapeIn(summary, layer, scope)));
            return summary;
        }
    }

    /** Takes what GDS's summary tells, and counts the nodes that hold the result where it does not. */
    private Shape shapeIn(Map<String, Value> summary, Layer layer, ReplaceScope scope) {
        Function<List<String>, Value> figure = names -> names.stream()
                .map(summary::get)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(Values.NULL);

        Value written = figure.apply(List.of("relationshipsWritten", "nodePropertiesWritten", "propertiesWritten"));
        long holders = layer.isRelationships() || written.isNull()
                ? Holders.count(publisher.open().writer(), scope.nodes(), layer.names())
                : written.asLong() / layer.names().size();
        Value scores = figure.apply(List.of("centralityDistribution", "similarityDistribution"));
        return new Shape(
                layer.isRelationships() ? written.asLong(holders) : holders,
                holders,
                holders == publisher.graph().size().nodeCount()
                        ? holders
                        : scope.graphNodes().size(),
                scores.isNull() ? Double.NaN : scores.get("mean", Double.NaN),
                figure.apply(List.of("communityCount", "componentCount")).asLong(0));
    }
}
