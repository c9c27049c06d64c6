package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.GraphLease;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.pipeline.Model;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.springframework.util.Assert;

/** Runs algorithms on one graph: check, price, reserve, call. On an empty graph, the summary is an empty map. */
public record AlgorithmRunner(LoadedGraph graph, RequestChecks checks, GraphLease lease) {

    /** Checks one mode of an algorithm. The names are those under which the mode keeps its result. */
    public AlgorithmCall check(Algorithm algorithm, Algorithm.Mode mode, Map<String, ?> names) {
        CheckedRequest checked = checks.check(request(algorithm, mode, names));
        return callOf(algorithm, checks.excludeZeroVectors(checked));
    }

    /** Prices an algorithm without the checks that read the graph's values. */
    public long estimate(Algorithm algorithm) {
        Algorithm.Mode mode = Pricing.modeToPrice(algorithm, graph.engineGraph().capabilities());
        Request request = request(algorithm, mode, Pricing.placeholderNames(algorithm, mode));
        return callOf(algorithm, checks.check(request)).price();
    }

    public Map<String, Value> stats(Algorithm algorithm) {
        AlgorithmCall call = check(algorithm, Algorithm.Mode.STATS, Map.of());
        return withMemory(call, hold -> graph.engineGraph().run(call.procedure(), hold, call.statement()));
    }

    /** Adds a node property if there is no type, and relationships otherwise. */
    public Map<String, Value> mutate(Algorithm algorithm, @Nullable String type, @Nullable String property) {
        return mutate(check(algorithm, Algorithm.Mode.MUTATE, names("mutate", type, property)), type, bytes -> {});
    }

    /** Adds node properties, and returns the memory that the graph now keeps for them. */
    public long mutateNodes(AlgorithmCall call) {
        AtomicLong kept = new AtomicLong();
        mutate(call, null, kept::set);
        return kept.get();
    }

    private Map<String, Value> mutate(AlgorithmCall call, @Nullable String type, LongConsumer kept) {
        return withMemory(call, hold -> {
            GraphSchema before = graph.schema();
            List<Record> summary = graph.engineGraph().run(call.procedure(), hold, call.statement());
            if (type != null) {
                graph.mutatedTypes().add(type);
            }
            long bytes = noteAdditions(call, before, hold.bytes());
            graph.engineGraph().memory().keep(bytes);
            kept.accept(bytes);
            return summary;
        });
    }

    /** The caller's step is taken just before the write, when nothing can refuse the call any more. */
    public Map<String, Value> write(AlgorithmCall call, Runnable beforeWrite) {
        return withMemory(call, hold -> {
            beforeWrite.run();
            return write(call.procedure(), hold, call.statement());
        });
    }

    /** Runs one of GDS's own writes. They commit as they go, so the lease is confirmed both before and after. */
    public List<Record> write(String task, MemoryHold hold, Statement statement) {
        lease.confirmMayWrite();
        List<Record> summary = graph.engineGraph().write(task, hold, statement);
        lease.confirm();
        return summary;
    }

    /** Returns the options, such as {@code mutateProperty}, that name what a mode stores. */
    public static Map<String, String> names(String mode, @Nullable String type, @Nullable String property) {
        Map<String, String> names = new HashMap<>();
        if (type != null) {
            names.put(mode + "RelationshipType", type);
        }
        if (property != null) {
            names.put(mode + "Property", property);
        }
        return names;
    }

    private Request request(Algorithm algorithm, Algorithm.Mode mode, Map<String, ?> names) {
        Map<String, Object> options = new HashMap<>(checks.defaults().optionsOf(algorithm, mode));
        names.forEach((option, name) -> {
            Assert.hasText(name.toString(), "The name of a property or relationship type must not be empty");
            options.put(option, name);
        });
        lease.check();
        PipelineRun.modelOf(algorithm).ifPresent(PipelineRun::requireOpen);
        return Request.of(algorithm, mode, options, algorithm.options(), algorithm.nodeProperties());
    }

    private AlgorithmCall callOf(Algorithm algorithm, CheckedRequest checked) {
        Optional<Model> model = PipelineRun.modelOf(algorithm);
        if (model.isEmpty() || checked.isEmpty()) {
            return new AlgorithmCall(graph, algorithm, checked);
        }
        PipelineRun pipeline = PipelineRun.toPredict(checks, model.get(), Subgraph.of(graph, algorithm.options()));
        return new PredictionCall(graph, algorithm, checked, pipeline);
    }

    private static Map<String, Value> withMemory(AlgorithmCall call, Function<MemoryHold, List<Record>> run) {
        if (call.isEmpty()) {
            return Map.of();
        }
        try (MemoryHold hold = call.reserve()) {
            List<Record> rows = call.explained(() -> run.apply(hold));
            return rows.isEmpty() ? Map.of() : rows.get(0).asMap(value -> value);
        }
    }

    /** Notes the properties that a mutate has added, and returns the memory of all that it added. */
    private long noteAdditions(AlgorithmCall call, GraphSchema before, long algorithmBytes) {
        GraphSchema after = graph.refresh();
        long arcs = after.size().relationshipCount() - before.size().relationshipCount();
        int threads = (int) Pricing.number(call.configuration(), "concurrency", 1);
        long bytes = arcs <= 0
                ? 0
                : Footprint.ofType(after.size().nodeCount(), arcs, 1, threads, true)
                        .keptBytes();
        Set<String> added = new HashSet<>();
        after.labels()
                .forEach((label, properties) -> properties.keySet().stream()
                        .filter(property -> !before.propertiesOf(label).containsKey(property))
                        .forEach(added::add));
        for (String property : added) {
            graph.mutatedProperties().add(property);
            boolean lengthUnknown =
                    Objects.requireNonNull(after.kindOf(property)).isList()
                            && !call.configuration().containsKey("embeddingDimension");
            // The algorithm's estimate includes its result, whatever the length of its lists.
            bytes += lengthUnknown ? algorithmBytes : Pricing.resultBytes(call.algorithm(), after.size());
        }
        return bytes;
    }
}
