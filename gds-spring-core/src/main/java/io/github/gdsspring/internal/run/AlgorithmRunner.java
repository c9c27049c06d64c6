package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.GraphLease;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.pipeline.Model;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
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
        Map<String, Value> summary = withMemory(
                call,
                hold -> call.summary(hold, statement -> graph.engineGraph().run(call.procedure(), hold, statement)));
        call.numberChecks().requireFinite(summary);
        return summary;
    }

    /** Adds a node property if there is no type, and relationships otherwise. */
    public Map<String, Value> mutate(Algorithm algorithm, @Nullable String type, @Nullable String property) {
        return mutate(check(algorithm, Algorithm.Mode.MUTATE, names("mutate", type, property)))
                .summary();
    }

    public Mutation mutate(AlgorithmCall call) {
        return Mutation.run(graph, call);
    }

    /** The caller's step is taken just before the write, when nothing can refuse the call any more. */
    public Map<String, Value> write(AlgorithmCall call, Runnable beforeWrite) {
        return withMemory(call, hold -> {
            beforeWrite.run();
            return call.summary(hold, statement -> write(call.procedure(), hold, statement));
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
        return Request.of(
                algorithm.spec(),
                mode,
                options,
                algorithm.options(),
                algorithm.nodeProperties(),
                algorithm.relationshipProperties());
    }

    private AlgorithmCall callOf(Algorithm algorithm, CheckedRequest checked) {
        Optional<Model> model = PipelineRun.modelOf(algorithm);
        if (model.isEmpty() || checked.isEmpty()) {
            return !checked.isEmpty() && CallOnCopy.isNeeded(graph, checked.request())
                    ? new CallOnCopy(checks, algorithm, checked, false)
                    : new AlgorithmCall(checks, algorithm, checked);
        }
        PipelineRun pipeline = PipelineRun.toPredict(checks, model.get(), Subgraph.of(graph, algorithm.options()));
        return new PredictionCall(checks, algorithm, checked, pipeline);
    }

    private static Map<String, Value> withMemory(AlgorithmCall call, Function<MemoryHold, Map<String, Value>> run) {
        if (call.isEmpty()) {
            return Map.of();
        }
        try (MemoryHold hold = call.reserve()) {
            return run.apply(hold);
        }
    }
}
