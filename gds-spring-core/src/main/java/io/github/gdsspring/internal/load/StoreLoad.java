package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.FilteredProjection;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.ProjectionStatements;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.store.KnownNames;
import io.github.gdsspring.internal.store.RelationshipSurvey;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** Loads stored labels and types by their plan. If a write spoils a native load, the next one goes through Cypher. */
final class StoreLoad implements Load<GraphSize> {

    private static final Log log = LogFactory.getLog(StoreLoad.class);

    private final StorePlan plan;
    private final KnownNames known;
    private final int threads;
    private final EngineGraph graph;
    private final Store store;

    /** Null as long as nothing has needed the survey of the weights, which is slow. */
    private @Nullable CompletableFuture<RelationshipSurvey> weights;

    StoreLoad(StorePlan plan, EngineGraph graph, Store store) {
        graph.capabilities().requireLicensed(plan.projection().readConcurrency());
        this.plan = plan;
        this.known = plan.survey().known();
        this.threads = plan.projection().readConcurrency();
        this.graph = graph;
        this.store = store;
        this.weights = plan.relationships() == null ? null : CompletableFuture.completedFuture(plan.relationships());
    }

    @Override
    public long price() {
        return plan.forecast().footprint().loadingBytes();
    }

    @Override
    public GraphSize load(MemoryHold hold) {
        if (plan.survey().nodes() == 0) {
            return ProjectionStatements.createEmpty(graph);
        }
        // Invalid weights cannot be found afterwards in a Cypher or merged load, so the store is surveyed meanwhile.
        boolean merges = known.weights().stream()
                .map(KnownNames.Weight::selection)
                .anyMatch(RelationshipSelection::mergesParallel);
        if (!plan.isNative() || merges) {
            var unused = beginWeightSurvey();
        }
        try {
            Record counts = plan.isNative()
                    ? graph.engine().loadNatively(graph, plan.survey(), threads, hold)
                    : loadByCypher(hold);
            return ProjectionStatements.sizeOrEmpty(graph, counts);
        } catch (InvalidValuesException unnamed) {
            // GDS does not say which property it could not read. The survey throws an error that does.
            surveyWeights();
            throw unnamed;
        }
    }

    @Override
    public Verdict verify(GraphSize size, MemoryHold hold) {
        boolean spoilt = plan.isNative()
                && size.nodeCount() > 0
                && graph.engine().checksOf(graph, hold).findDamage(plan.survey(), this::surveyWeights, threads);
        if (!spoilt) {
            GraphFacts facts = plan.facts(weights == null ? RelationshipSurvey.NOT_TAKEN : surveyWeights());
            return new Keep(new LoadedGraph(graph, size, facts, null), plan.keptBytes(size));
        }
        log.info(describe(graph) + " met a write that spoilt the graph, so it is loaded again through Cypher");
        // Cypher can leave out what is deleted while it loads, and has room for what is added.
        return new LoadAgain(open -> new StoreLoad(StorePlan.make(plan.projection(), store, false), graph, store));
    }

    private RelationshipSurvey surveyWeights() {
        return store.await(beginWeightSurvey());
    }

    private CompletableFuture<RelationshipSurvey> beginWeightSurvey() {
        if (weights == null) {
            weights = store.inBackground(() -> RelationshipSurvey.take(known, store));
        }
        return weights;
    }

    private Record loadByCypher(MemoryHold hold) {
        List<RelationshipSelection> populated = known.hasFilters()
                ? known.relationships().stream()
                        .filter(type -> plan.arcs(type) > 0)
                        .toList()
                : RelationshipSurvey.populatedTypes(known, store);
        Statement statement = FilteredProjection.of(plan.survey(), populated, threads);
        return graph.run(EngineGraph.LOADING, hold, statement).get(0);
    }
}
