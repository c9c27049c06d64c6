package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.projection.CypherProjection;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;

/** A projection that has been checked against the database, ready to be priced or loaded. */
public interface Load {

    static Load of(Projection projection, Calls calls) {
        return projection instanceof StoreProjection store
                ? new StoreLoad(store, calls)
                : new QueryLoad((CypherProjection) projection, calls);
    }

    /** Returns the size and price that the graph will have, at most. */
    Forecast forecast();

    /** Reserves the memory and projects the graph. */
    LoadedGraph into(HeldGraph graph);

    /** The size and price of a graph that is not loaded. */
    record Forecast(GraphSize size, Footprint footprint) {}
}
