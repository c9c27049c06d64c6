package io.github.gdsspring.internal.pipeline;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.pipeline.PipelineSpec;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/**
 * The relationship types that link prediction adds to the graph while it trains. Other algorithms must not run on them,
 * and GDS leaves them behind if it fails while splitting. When they are gone, the graph is the next pipeline's.
 */
final class Split implements AutoCloseable {

    private static final Log log = LogFactory.getLog(Split.class);
    private static final List<String> TYPES = List.of("_TEST_", "_TEST_COMPLEMENT_", "_TRAIN_", "_FEATURE_INPUT_");
    private static final Duration TIDY_WAIT = Duration.ofSeconds(10);

    private final LoadedGraph graph;
    private final Reservation.Hold hold;
    private final List<String> types;
    private final CompletableFuture<?> tidied;

    /** The caller has the graph's turn. It is given back when the hold has ended on the server. */
    Split(LoadedGraph graph, PipelineSpec pipeline, Reservation.Hold hold) {
        this.graph = graph;
        this.hold = hold;
        // GDS refuses to train beside a projected type of one of these names, which is the user's to keep.
        this.types = pipeline.kind() == PipelineSpec.Kind.LINK_PREDICTION
                ? TYPES.stream()
                        .filter(type -> !graph.facts().types().containsKey(type)
                                && !graph.mutatedTypes().contains(type))
                        .toList()
                : List.of();
        graph.mutatedTypes().addAll(types);
        this.tidied = hold.released().thenRunAsync(this::tidy, graph.held().instance()::background);
    }

    @Override
    public void close() {
        if (hold.released().isDone()) {
            Waits.endsWithin(tidied, TIDY_WAIT);
        }
    }

    private void tidy() {
        try {
            Set<String> present = graph.refresh().types().keySet();
            List<String> left = types.stream().filter(present::contains).toList();
            for (String type : left) {
                graph.held()
                        .calls()
                        .list(Statement.of("CALL gds.graph.relationships.drop($graph, $type) YIELD graphName")
                                .with("graph", graph.name())
                                .with("type", type));
            }
            if (!left.isEmpty()) {
                graph.refresh();
            }
            types.forEach(graph.mutatedTypes()::remove);
        } catch (DataAccessException failure) {
            // Mostly the graph was cancelled or closed. If not, the types stay hidden from algorithms.
            log.debug("Could not tidy graph " + graph.name() + " after training", failure);
        } finally {
            graph.pipelineTurn().release();
        }
    }
}
