package io.github.gdsspring.internal.run;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.server.Waits;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.neo4j.driver.Value;

/**
 * What a mutate has added to its graph.
 *
 * @param bytes the memory that the graph now keeps for it
 */
public record Mutation(Map<String, Value> summary, long bytes) {

    static final String TYPE = "mutateRelationshipType";
    static final String PROPERTY = "mutateProperty";

    /** Runs the call, and keeps its result if that is sound. */
    static Mutation run(LoadedGraph graph, AlgorithmCall call) {
        EngineGraph engine = graph.engineGraph();
        Waits.acquire(graph.mutatePermit(), engine.cancellation());
        try {
            Mutation done = new Mutation(Map.of(), 0);
            if (!call.isEmpty()) {
                requireFreeName(graph, call.configuration());
                try (MemoryHold hold = call.reserve()) {
                    done = add(graph, call, hold);
                }
            }
            if (call.configuration().get(TYPE) instanceof String type) {
                graph.mutatedTypes().add(type);
            }
            return done;
        } finally {
            graph.mutatePermit().release();
        }
    }

    private static Mutation add(LoadedGraph graph, AlgorithmCall call, MemoryHold hold) {
        EngineGraph engine = graph.engineGraph();
        GraphSchema before = graph.schema();
        Map<String, Value> summary = call.summary(hold, statement -> engine.run(call.procedure(), hold, statement));
        Set<String> added;
        try {
            call.afterMutate(hold);
            added = addedSince(before, graph.refresh());
            if (Request.mayGiveNan(call.algorithm())) {
                call.numberChecks().requireFinite(graph.schema(), added);
            }
        } catch (InvalidValuesException | AnalyticsRejectedException unsound) {
            List<String> flawed = List.copyOf(addedSince(before, graph.refresh()));
            if (!flawed.isEmpty()) {
                engine.read(CatalogStatements.dropNodeProperties(flawed));
                graph.forget(flawed);
                graph.refresh();
            }
            throw unsound;
        }
        graph.mutatedProperties().addAll(added);
        long bytes = bytesOf(call, before, graph.schema(), added, hold.bytes());
        engine.memory().keep(bytes);
        return new Mutation(summary, bytes);
    }

    private static void requireFreeName(LoadedGraph graph, Map<String, Object> configuration) {
        String name = String.valueOf(configuration.getOrDefault(TYPE, configuration.get(PROPERTY)));
        boolean isType = configuration.containsKey(TYPE);
        Predicate<GraphSchema> hasIt =
                schema -> isType ? schema.types().containsKey(name) : schema.kindOf(name) != null;
        if (hasIt.test(graph.schema()) && hasIt.test(graph.refresh())) {
            String drop = " Or drop it first, with catalog().%s(\"%s\")."
                    .formatted(isType ? "dropRelationships" : "dropNodeProperties", name);
            throw new InvalidOptionException("The graph '%s' already has the %s '%s'. Give the result another name.%s"
                    .formatted(
                            graph.prefix(),
                            isType ? "relationship type" : "node property",
                            name,
                            isType && graph.schema().types().size() == 1 ? "" : drop));
        }
    }

    private static Set<String> addedSince(GraphSchema before, GraphSchema after) {
        Set<String> added = after.nodeProperties();
        added.removeAll(before.nodeProperties());
        return added;
    }

    private static long bytesOf(
            AlgorithmCall call, GraphSchema before, GraphSchema after, Set<String> added, long algorithmBytes) {
        long arcs = after.size().relationshipCount() - before.size().relationshipCount();
        int threads = (int) Pricing.number(call.configuration(), "concurrency", 1);
        long bytes = arcs <= 0
                ? 0
                : Footprint.ofType(after.size().nodeCount(), arcs, 1, threads, true)
                        .keptBytes();
        for (String property : added) {
            boolean lengthUnknown =
                    Objects.requireNonNull(after.kindOf(property)).isList()
                            && !call.configuration().containsKey("embeddingDimension");
            // The algorithm's estimate includes its result, whatever the length of its lists.
            bytes += lengthUnknown ? algorithmBytes : Pricing.resultBytes(call.algorithm(), after.size());
        }
        return bytes;
    }
}
