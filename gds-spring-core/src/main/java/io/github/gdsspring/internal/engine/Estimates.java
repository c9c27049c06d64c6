package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.HashMap;
import java.util.Map;

/** GDS's own estimates of the most memory that a procedure needs. */
public record Estimates(Calls calls, ServerCapabilities capabilities) {

    public boolean existFor(String procedure) {
        return capabilities.has(procedure + ".estimate");
    }

    public long onGraph(String procedure, String graph, Map<String, Object> configuration) {
        return ask(procedure, graph, configuration);
    }

    /** Estimates on a graph of which only the size is known. */
    public long onSize(String procedure, GraphSize size, Map<String, Object> configuration) {
        Map<String, Object> counts =
                Map.of("nodeCount", size.nodeCount(), "relationshipCount", size.relationshipCount());
        Map<String, Object> graph = new HashMap<>(counts);
        graph.put("nodeProjection", Projection.ALL);
        graph.put("relationshipProjection", Projection.ALL);
        // Asked this way, GDS adds its own price for loading the graph.
        long graphAlone = bytes(Statement.of("CALL gds.graph.project.estimate('*', '*', $counts) YIELD bytesMax")
                .with("counts", counts));
        return Math.max(0, ask(procedure, graph, configuration) - graphAlone);
    }

    private long ask(String procedure, Object graph, Map<String, Object> configuration) {
        String text =
                "CALL %s.estimate($graph, $configuration) YIELD bytesMax".formatted(Identifiers.procedure(procedure));
        return bytes(Statement.of(text).with("graph", graph).with("configuration", configuration));
    }

    private long bytes(Statement estimate) {
        return calls.single(estimate).get(0).asLong();
    }
}
