package io.github.gdsspring.internal.pipeline;

import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.pipeline.PipelineSpec;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/**
 * Removes the relationship types that link prediction adds to the graph while it trains. Other algorithms must not run on
 * them, and GDS leaves them behind if it fails while splitting. When they are gone, the next pipeline may run.
 */
record SplitCleanUp(MemoryHold hold, CompletableFuture<?> tidied) implements AutoCloseable {

    private static final Log log = LogFactory.getLog(SplitCleanUp.class);
    private static final List<String> TYPES = List.of("_TEST_", "_TEST_COMPLEMENT_", "_TRAIN_", "_FEATURE_INPUT_");
    private static final Duration TIDY_WAIT = Duration.ofSeconds(10);

    /** The caller holds the graph's pipeline permit. It is released once the training has ended on the server. */
    static SplitCleanUp after(MemoryHold hold, LoadedGraph graph, PipelineSpec pipeline, Executor background) {
        // GDS refuses to train beside a projected type of one of these names, which is the user's to keep.
        List<String> types = pipeline.kind() == PipelineSpec.Kind.LINK_PREDICTION
                ? TYPES.stream()
                        .filter(type -> !graph.facts().types().containsKey(type)
                                && !graph.mutatedTypes().contains(type))
                        .toList()
                : List.of();
        graph.mutatedTypes().addAll(types);
        return new SplitCleanUp(hold, hold.released().thenRunAsync(() -> tidy(graph, types), background));
    }

    @Override
    public void close() {
        if (hold.released().isDone()) {
            Waits.endsWithin(tidied, TIDY_WAIT);
        }
    }

    private static void tidy(LoadedGraph graph, List<String> types) {
        try {
            Set<String> present = graph.refresh().types().keySet();
            List<String> left = types.stream().filter(present::contains).toList();
            left.forEach(type -> graph.engineGraph().read(CatalogStatements.dropRelationships(type)));
            if (!left.isEmpty()) {
                graph.refresh();
            }
            types.forEach(graph.mutatedTypes()::remove);
        } catch (DataAccessException failure) {
            // Mostly the graph was cancelled or closed. If not, the types stay hidden from algorithms.
            log.debug("Could not tidy graph " + graph.name() + " after training", failure);
        } finally {
            graph.pipelinePermit().release();
        }
    }
}
