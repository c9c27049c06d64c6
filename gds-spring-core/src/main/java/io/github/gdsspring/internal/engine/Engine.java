package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.store.RelationshipSurvey;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.operations.GdsStatus;
import io.github.gdsspring.operations.Progress;
import io.github.gdsspring.operations.ServerInfo;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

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

    /** Loads labels and types as they are stored, and returns a row with the counts. */
    Record loadNatively(EngineGraph graph, StoreSurvey survey, int threads, MemoryHold hold);

    /**
     * Tells whether concurrent writes have spoilt a graph that was loaded natively.
     *
     * @param stored asked only if there is doubt, since it is slow
     */
    boolean isSpoilt(
            EngineGraph graph, StoreSurvey survey, Supplier<RelationshipSurvey> stored, int threads, MemoryHold hold);

    /**
     * Runs a query whose need for memory is unknown. The hold grows with it, and it is stopped before it does harm.
     *
     * @param capped true for a statement of the library's, which loads no more rows than the hold pays for; false for
     *     the user's own, which is sent as it is
     */
    List<Record> runUnpriced(EngineGraph graph, Statement statement, MemoryHold hold, boolean capped);

    /** Lists the graphs of all instances with the memory that they take or wait for, and this one's with their progress. */
    List<GdsStatus.Graph> list(Function<String, @Nullable Progress> progressOf, Cancellation cancellation);

    /** Lists all that a job may have left behind, whoever's it is. */
    List<Droppable> sweepable(Cancellation cancellation);

    /** A graph, model or pipeline. The drop tells whether it was still there. */
    record Droppable(String kind, String name, BooleanSupplier drop) {}
}
