package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.store.QuerySurvey;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.projection.CypherProjection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;

/** Plans the load of a projection: checks its names, and counts what it would read. */
public record ProjectionPlanner(Projection projection) implements Load.Planner {

    @Override
    public Load<?> plan(OpenGraph graph) {
        Store store = graph.store();
        return projection instanceof StoreProjection stored
                ? new StoreLoad(StorePlan.make(stored, store, true), graph.engineGraph(), store)
                : QueryLoad.plan(QuerySurvey.take((CypherProjection) projection, store), graph.engineGraph(), store);
    }

    /** Returns the most that the graph will have and take, without loading it. */
    public Load.Forecast forecast(Store store) {
        if (projection instanceof StoreProjection stored) {
            return StorePlan.make(stored, store, true).forecast();
        }
        QuerySurvey survey = QuerySurvey.take((CypherProjection) projection, store);
        return QueryLoad.forecast(survey, survey.countRows(store));
    }
}
