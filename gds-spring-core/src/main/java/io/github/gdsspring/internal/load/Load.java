package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.projection.GraphSize;

/**
 * One planned attempt to load a graph. {@link GraphLoader} takes it through its steps.
 *
 * @param <R> what loading has to tell the verification
 */
public interface Load<R> {

    /** Returns the words for this load in an error. */
    default String describe(EngineGraph graph) {
        return graph.describe("Projecting");
    }

    /** Returns the memory to reserve while loading. */
    long price();

    R load(MemoryHold hold);

    Verdict verify(R loaded, MemoryHold hold);

    /** Makes the plan for an attempt. It may read the database, but reserves and projects nothing. */
    interface Planner {
        Load<?> plan(OpenGraph graph);
    }

    /** What is to become of a graph that has been loaded. */
    sealed interface Verdict {}

    /** It is sound, and takes this much memory from now on. */
    record Keep(LoadedGraph graph, long bytes) implements Verdict {}

    /** It is to be dropped, and loaded by another plan. */
    record LoadAgain(Planner planner) implements Verdict {}

    /** The size and price of a graph that is not loaded. */
    record Forecast(GraphSize size, Footprint footprint) {}
}
