package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.GraphQueries;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/**
 * The answer where GDS fails because an algorithm has nothing to do: there are no relationships, or no node changes its
 * community. Another algorithm gives that answer when it is shown no relationships.
 *
 * @param figures what the algorithm's own summary would have had
 */
record StandIn(CheckedRequest request, Map<String, Value> figures) {

    /** Returns the stand-in for a call that has failed, if that was the cause. GDS's words for it vary, so it asks the graph. */
    static Optional<StandIn> after(RequestChecks checks, AlgorithmSpec spec, CheckedRequest failed, MemoryHold hold) {
        LoadedGraph graph = checks.graph();
        if (spec.has(Trait.NEEDS_A_MOVE)) {
            Map<String, Object> firstLevel = new HashMap<>(failed.configuration());
            firstLevel.keySet().removeIf(key -> namesResult(key) || key.equals("minCommunitySize"));
            firstLevel.put("maxLevels", 1);
            Map<String, Value> figures = graph.engineGraph()
                    .run(GraphQueries.TASK, hold, EngineGraph.call(spec.procedure(Mode.STATS), firstLevel))
                    .get(0)
                    .asMap(value -> value);
            return Values.value(true).equals(figures.get("didConverge"))
                    ? Optional.of(new StandIn(request(checks, spec, failed), figures))
                    : Optional.empty();
        }
        if (!spec.has(Trait.NEEDS_A_RELATIONSHIP)) {
            return Optional.empty();
        }
        Subgraph part = Subgraph.of(graph, failed.request().filters());
        return graph.queries().sumOfWeights(part.labelFilter(), part.types(), null) == 0
                ? Optional.of(new StandIn(request(checks, spec, failed), Map.of()))
                : Optional.empty();
    }

    private static CheckedRequest request(RequestChecks checks, AlgorithmSpec spec, CheckedRequest failed) {
        Request own = failed.request();
        Mode mode = Objects.requireNonNull(own.mode());
        AlgorithmSpec other = spec.standIn().orElse(null);
        if (other == null
                || !checks.graph().engineGraph().capabilities().has(other.procedure(mode))
                || (spec.has(Trait.STORES_OTHER_VALUES) && !own.stores())) {
            return new CheckedRequest(own, failed.configuration(), failed.nodes(), true, 0);
        }
        Map<String, Object> options = new HashMap<>(failed.configuration());
        options.keySet().removeIf(key -> !namesResult(key) && !other.options().contains(key));
        options.put(Subgraph.TYPES, List.of());
        return checks.check(Request.of(other, mode, options, options, own.nodeProperties(), Set.of()));
    }

    private static boolean namesResult(String option) {
        return option.startsWith("mutate") || option.startsWith("write");
    }
}
