package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.GdsCallFailedException;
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
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** Loads stored labels and types by their plan. If a write spoils the load, the next one goes through Cypher. */
final class StoreLoad implements Load<Optional<GraphSize>> {

    /** How often a load that a write made fail is repeated. */
    private static final int MOST_RELOADS = 3;

    private static final Log log = LogFactory.getLog(StoreLoad.class);

    private final StorePlan plan;
    private final KnownNames known;
    private final int threads;
    private final EngineGraph graph;
    private final Store store;
    private final int reloads;

    /** Null as long as nothing has needed the survey of the weights, which is slow. */
    private @Nullable CompletableFuture<RelationshipSurvey> weights;

    StoreLoad(StorePlan plan, EngineGraph graph, Store store) {
        this(plan, graph, store, MOST_RELOADS);
    }

    private StoreLoad(StorePlan plan, EngineGraph graph, Store store, int reloads) {
        graph.capabilities().requireLicensed(plan.projection().readConcurrency());
        this.plan = plan;
        this.known = plan.survey().known();
        this.threads = plan.projection().readConcurrency();
        this.graph = graph;
        this.store = store;
        this.reloads = reloads;
        this.weights = plan.relationships() == null ? null : CompletableFuture.completedFuture(plan.relationships());
    }

    @Override
    public long price() {
        return plan.forecast().footprint().loadingBytes();
    }

    /** Returns nothing if it failed on what has changed since the plan. */
    @Override
    public Optional<GraphSize> load(MemoryHold hold) {
        if (plan.survey().nodes() == 0) {
            return Optional.of(ProjectionStatements.createEmpty(graph));
        }
        // Invalid weights cannot be found afterwards in a Cypher or merged load, so the store is surveyed meanwhile.
        boolean merges = known.weights().stream()
                .map(KnownNames.Weight::selection)
                .anyMatch(RelationshipSelection::mergesParallel);
        if (!plan.isNative() || merges) {
            var unused = beginWeightSurvey();
        }
        try {
            Optional<Record> counts = plan.isNative()
                    ? Optional.of(graph.engine().loadNatively(graph, plan.survey(), threads, hold))
                    : loadByCypher(hold);
            return counts.map(row -> ProjectionStatements.sizeOrEmpty(graph, row));
        } catch (InvalidValuesException unnamed) {
            // GDS does not say which property it could not read. The surveys do, unless a value has only changed its
            // type.
            surveyWeights();
            if (reloads <= 0) {
                throw unnamed;
            }
            return Optional.empty();
        }
    }

    @Override
    public Verdict verify(Optional<GraphSize> loaded, MemoryHold hold) {
        if (loaded.isPresent() && !isSpoilt(loaded.get(), hold)) {
            GraphFacts facts = plan.facts(weights == null ? RelationshipSurvey.NOT_TAKEN : surveyWeights());
            return new Keep(new LoadedGraph(graph, loaded.get(), facts, null), plan.keptBytes(loaded.get()));
        }
        log.info(describe(graph) + " met a write that spoilt the graph, so it is loaded again through Cypher");
        // Cypher can leave out what is deleted while it loads, and has room for what is added.
        return new LoadAgain(
                open -> new StoreLoad(StorePlan.make(plan.projection(), store, false), graph, store, reloads - 1));
    }

    private boolean isSpoilt(GraphSize size, MemoryHold hold) {
        return plan.isNative()
                && size.nodeCount() > 0
                && graph.engine().isSpoilt(graph, plan.survey(), this::surveyWeights, threads, hold);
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

    private Optional<Record> loadByCypher(MemoryHold hold) {
        List<RelationshipSelection> populated = known.hasFilters()
                ? known.relationships().stream()
                        .filter(type -> plan.arcs(type) > 0)
                        .toList()
                : RelationshipSurvey.populatedTypes(known, store);
        Statement statement = FilteredProjection.of(plan.survey(), populated, threads);
        try {
            return Optional.of(graph.run(EngineGraph.LOADING, hold, statement).get(0));
        } catch (GdsCallFailedException failure) {
            // GDS fails on an undirected or indexed type that has lost its last relationship since the survey.
            if (reloads <= 0 || RelationshipSurvey.populatedTypes(known, store).containsAll(populated)) {
                throw failure;
            }
            return Optional.empty();
        }
    }
}
