package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.store.QuerySurvey;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.projection.CypherProjection;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.function.Supplier;

/**
 * One planned attempt to load a graph. {@link GraphLoader} takes it through its steps.
 *
 * @param <R> what loading has to tell the verification
 */
public interface Load<R> {

    /** Plans the load of a projection: checks its names, and counts what it would read. */
    static Load<?> plan(Projection projection, EngineGraph graph, Store store) {
        return projection instanceof StoreProjection stored
                ? new StoreLoad(StorePlan.make(stored, store, true), graph, store)
                : QueryLoad.plan(QuerySurvey.take((CypherProjection) projection, store), graph);
    }

    /** Returns the most that a projection's graph will have and take, without loading it. */
    static Forecast forecast(Projection projection, Store store) {
        if (projection instanceof StoreProjection stored) {
            return StorePlan.make(stored, store, true).forecast();
        }
        QuerySurvey survey = QuerySurvey.take((CypherProjection) projection, store);
        return QueryLoad.forecast(survey, survey.countRows(store));
    }

    /** Returns the words for this load in an error. */
    default String describe(EngineGraph graph) {
        return graph.describe("Projecting");
    }

    /** Returns the memory to reserve while loading. */
    long price();

    R load(MemoryHold hold);

    Verdict verify(R loaded, MemoryHold hold);

    /** What is to become of a graph that has been loaded. */
    sealed interface Verdict {}

    /** It is sound, and takes this much memory from now on. */
    record Keep(LoadedGraph graph, long bytes) implements Verdict {}

    /** It is to be dropped, and loaded by another plan. */
    record LoadAgain(Supplier<Load<?>> plan) implements Verdict {}

    /** The size and price of a graph that is not loaded. */
    record Forecast(GraphSize size, Footprint footprint) {}
}
