package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.neo4j.driver.Value;
import org.springframework.dao.DataAccessException;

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
        return graph.change(() -> {
            Mutation done = new Mutation(Map.of(), 0);
            if (!call.isEmpty()) {
                requireFreeNames(graph, call);
                try (MemoryHold hold = call.reserve()) {
                    done = add(graph, call, hold);
                }
            }
            if (call.configuration().get(TYPE) instanceof String type) {
                graph.mutatedTypes().add(type);
            }
            return done;
        });
    }

    private static Mutation add(LoadedGraph graph, AlgorithmCall call, MemoryHold hold) {
        EngineGraph engine = graph.engineGraph();
        GraphSchema before = graph.schema();
        Map<String, Value> summary = call.summary(hold, statement -> engine.run(call.procedure(), hold, statement));
        Set<String> added;
        boolean rebuilt;
        try {
            rebuilt = call.afterMutate(hold);
            added = addedBy(call, before, graph.refresh());
            if (Request.mayGiveNan(call.algorithm())) {
                call.numberChecks().requireFinite(graph.schema(), added);
            }
        } catch (DataAccessException failure) {
            takeBack(graph, call, before, failure);
            throw failure;
        }
        graph.mutatedProperties().addAll(added);
        long kept = engine.memory().keptBytes();
        long estimate = bytesOf(call, before, graph.schema(), added, hold.bytes());
        long bytes = rebuilt ? Math.max(0, engine.measure(kept + estimate) - kept) : estimate;
        engine.memory().keep(bytes);
        return new Mutation(summary, bytes);
    }

    private static void takeBack(LoadedGraph graph, AlgorithmCall call, GraphSchema before, DataAccessException cause) {
        try {
            List<String> unsound = List.copyOf(addedBy(call, before, graph.refresh()));
            if (!unsound.isEmpty()) {
                graph.engineGraph().read(CatalogStatements.dropNodeProperties(unsound));
                graph.forget(unsound);
                graph.refresh();
            }
        } catch (DataAccessException failure) {
            cause.addSuppressed(failure);
        }
    }

    private static void requireFreeNames(LoadedGraph graph, AlgorithmCall call) {
        Map<String, Object> configuration = call.configuration();
        boolean isType = configuration.containsKey(TYPE);
        List<String> names = new ArrayList<>(List.of(String.valueOf(configuration.get(isType ? TYPE : PROPERTY))));
        if (call.algorithm().spec().has(Trait.SUFFIXES_PROPERTIES)) {
            names.addAll(HubScores.names(configuration));
        }
        for (String name : names) {
            Predicate<GraphSchema> hasIt =
                    schema -> isType ? schema.types().containsKey(name) : schema.kindOf(name) != null;
            if (hasIt.test(graph.schema()) && hasIt.test(graph.refresh())) {
                String drop = " Or drop it first, with catalog().%s(\"%s\")."
                        .formatted(isType ? "dropRelationships" : "dropNodeProperties", name);
                throw new InvalidOptionException(
                        "The graph '%s' already has the %s '%s'. Give the result another name.%s"
                                .formatted(
                                        graph.prefix(),
                                        isType ? "relationship type" : "node property",
                                        name,
                                        isType && graph.schema().types().size() == 1 ? "" : drop));
            }
        }
    }

    /** Other new properties come from the user's own queries, or from the steps of a prediction that is running. */
    private static Set<String> addedBy(AlgorithmCall call, GraphSchema before, GraphSchema after) {
        Set<String> added = after.nodeProperties();
        added.removeAll(before.nodeProperties());
        String given = String.valueOf(call.configuration().get(PROPERTY));
        // An algorithm that the spec lacks may put the name before names of its own.
        added.removeIf(name -> !call.configuration().containsValue(name)
                && !(call.algorithm().spec().has(Trait.SUFFIXES_PROPERTIES)
                        && HubScores.names(call.configuration()).contains(name))
                && !(call.algorithm().spec().columns().isEmpty() && name.startsWith(given)));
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
