package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.operations.GdsStatus;
import io.github.gdsspring.operations.ServerInfo;
import java.util.List;

/** The operator's view of an instance. */
public record DefaultOperations(Servers servers, OpenGraphs graphs, Sweeper sweeper) implements GdsOperations {

    @Override
    public ServerInfo serverInfo() {
        return servers.currentEngine().info(graphs::requireRunning);
    }

    @Override
    public GdsStatus status() {
        Engine engine = servers.currentEngine();
        Limits limits = graphs.limits(engine.capabilities(graphs::requireRunning));
        return new GdsStatus(
                limits.budget().maxEstimatedBytes(),
                limits.sharedBytes(),
                engine.list(graphs.permits()::progressOf, graphs::requireRunning));
    }

    @Override
    public long reservedBytes() {
        return graphs.permits().reservedBytes();
    }

    @Override
    public List<String> sweep() {
        return sweeper.sweep();
    }

    @Override
    public void cancelAll() {
        graphs.permits().cancelGraphs("all work of this instance was cancelled");
    }
}
