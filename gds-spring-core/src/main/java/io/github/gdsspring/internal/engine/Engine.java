package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.operations.GdsStatus;
import io.github.gdsspring.operations.Progress;
import io.github.gdsspring.operations.ServerInfo;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** GDS, as one user of one database reaches it. What differs between the places that GDS runs in is behind this. */
public interface Engine {

    /** Returns the database that calls are sent to. */
    Database database();

    /** Asks the server what it is. */
    ServerInfo info(Cancellation cancellation);

    /** Returns what the server offers, perhaps from memory. Throws if no job can run there. */
    ServerCapabilities capabilities(Cancellation cancellation);

    /** Returns the claim through which a graph or model is admitted. It starts at nothing, and ends with the lease. */
    MemoryClaim claim(String name, Lease lease);

    /** Returns the handle of a graph that is yet to be loaded. */
    EngineGraph graph(
            GraphName name, Calls calls, ServerCapabilities capabilities, Reservation memory, ProgressWatch progress);

    /** Lists the graphs of all instances with the memory that they take or wait for, and this one's with their progress. */
    List<GdsStatus.Graph> list(Function<String, @Nullable Progress> progressOf, Cancellation cancellation);

    /** Lists all that a job may have left behind, whoever's it is. */
    List<Droppable> sweepable(Cancellation cancellation);

    /** A graph, model or pipeline. The drop tells whether it was still there. */
    record Droppable(String kind, String name, BooleanSupplier drop) {}
}
