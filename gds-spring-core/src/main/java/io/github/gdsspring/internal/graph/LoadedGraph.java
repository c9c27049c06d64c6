package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.GraphQueries;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.NodeValueSurvey;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import io.github.gdsspring.internal.store.ValueKind;
import io.github.gdsspring.projection.GraphSize;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** A graph that is in the catalog, and what is known of its contents. */
public final class LoadedGraph {

    /** Enough for an answer on each type of the widest projection. */
    private static final int MOST_CACHED = 2048;

    private final EngineGraph engineGraph;
    private final @Nullable NodeKeys keys;
    private final Map<List<Object>, Object> surveys = new ConcurrentHashMap<>();
    private final Map<List<Object>, Object> answers = new ConcurrentHashMap<>();
    private final Map<String, List<String>> pinnedLabels = new ConcurrentHashMap<>();

    private final Set<String> mutatedTypes = ConcurrentHashMap.newKeySet();
    private final Set<String> mutatedProperties = ConcurrentHashMap.newKeySet();
    private final Semaphore pipelinePermit = new Semaphore(1);

    private final Semaphore changePermit = new Semaphore(1);
    private volatile GraphFacts facts;
    private volatile GraphSize size;
    private volatile @Nullable GraphSchema schema;

    public LoadedGraph(EngineGraph engineGraph, GraphSize size, GraphFacts facts, @Nullable NodeKeys keys) {
        this.engineGraph = engineGraph;
        this.size = size;
        this.facts = facts;
        this.keys = keys;
    }

    public EngineGraph engineGraph() {
        return engineGraph;
    }

    public GraphQueries queries() {
        return new GraphQueries(engineGraph);
    }

    public String name() {
        return engineGraph.name();
    }

    public String prefix() {
        return engineGraph.prefix();
    }

    public GraphFacts facts() {
        return facts;
    }

    /** Returns the caller's own keys of the nodes, or null if the graph has none. */
    public @Nullable NodeKeys keys() {
        return keys;
    }

    /** Replaces the facts after a property or type has been removed, whose name may now be used for other values. */
    public void replaceFacts(GraphFacts remaining) {
        facts = remaining;
        surveys.clear();
    }

    /** Returns the price of a filtered copy. Nothing says beforehand how much will be left, so it is that of a whole one and its buffers. */
    public long copyBytes() {
        return engineGraph.memory().keptBytes()
                + Footprint.ofCypherNodes(size.nodeCount()).loadingBytes()
                + schema().relationshipFootprint(true).loadingBytes();
    }

    /** Returns a scratch graph that holds a checked part of this one. The types that it lacks count as empty. */
    public LoadedGraph partIn(EngineGraph scratch) {
        GraphFacts checked = facts.withTypes(
                types -> schema().types().forEach((name, type) -> types.put(name, GraphFacts.Type.ofSound(type))));
        LoadedGraph part = new LoadedGraph(
                scratch, size, new GraphFacts(Map.of(), checked.types(), facts.origin(), facts.hasDatabaseIds()), keys);
        part.mutatedTypes.addAll(mutatedTypes);
        part.refresh();
        return part;
    }

    /** Makes one change at a time, since one that has the graph put together anew would undo another. */
    public <T> T change(Supplier<T> change) {
        Waits.acquire(changePermit, engineGraph.cancellation());
        try {
            return change.get();
        } finally {
            changePermit.release();
        }
    }

    /**
     * Returns, for the properties of a graph that was put together anew, the labels that really have them. The server
     * ascribes a node's properties to all its labels then, and would store them on nodes that have no value.
     */
    public Map<String, List<String>> pinnedLabels() {
        return pinnedLabels;
    }

    public GraphSize size() {
        return size;
    }

    public GraphSchema schema() {
        GraphSchema known = schema;
        return known != null ? known : refresh();
    }

    /** Asks the server again, since the user's own queries may have changed the graph too. */
    public GraphSchema refresh() {
        GraphSchema fresh = engineGraph.schema();
        if (fresh == null) {
            throw new GraphGoneException(
                    "Graph %s is not in the catalog any more. It was dropped from outside, or the server restarted. Project it again."
                            .formatted(name()));
        }
        pinnedLabels.keySet().retainAll(fresh.nodeProperties());
        GraphSchema pinned = fresh.withPropertiesOnlyOn(pinnedLabels);
        schema = pinned;
        size = fresh.size();
        answers.clear();
        return pinned;
    }

    /** Checks names against the schema. If one is unknown it asks the server, since the user's queries may have added it. */
    public <T> T checkAgainstSchema(Function<GraphSchema, T> check) {
        try {
            return check.apply(schema());
        } catch (UnknownNameException perhapsStale) {
            return check.apply(refresh());
        }
    }

    /** Returns the relationship types that algorithms have added. */
    public Set<String> mutatedTypes() {
        return mutatedTypes;
    }

    /** Returns the node properties that algorithms have added. */
    public Set<String> mutatedProperties() {
        return mutatedProperties;
    }

    /** Returns the one permit to run a pipeline. Two at once would collide, since GDS gives their work fixed names. */
    public Semaphore pipelinePermit() {
        return pipelinePermit;
    }

    /** Caches a number from the server, such as an estimate, until the schema is read again. */
    public long remember(List<Object> question, LongSupplier answer) {
        return (Long) cached(answers, question, answer::getAsLong);
    }

    /** Caches what a look at a property's values found, until something is dropped. The question starts with the property. */
    public <T> T survey(List<Object> question, Class<T> type, Supplier<T> answer) {
        return type.cast(cached(surveys, question, answer));
    }

    private static Object cached(Map<List<Object>, Object> cache, List<Object> question, Supplier<?> answer) {
        Object known = cache.get(question);
        if (known == null) {
            known = answer.get();
            if (cache.size() > MOST_CACHED) {
                cache.clear();
            }
            cache.put(question, known);
        }
        return known;
    }

    /** Notes that mutated node properties have been dropped. */
    public void forget(Collection<String> properties) {
        properties.forEach(mutatedProperties::remove);
        surveys.keySet().removeIf(question -> properties.contains(question.get(0)));
    }

    public NodeValueSurvey nodeValues(String property, ValueKind kind, List<String> labels) {
        return survey(
                List.of(property, "values", labels),
                NodeValueSurvey.class,
                () -> NodeValueSurvey.take(engineGraph, property, kind, labels));
    }

    /** Returns the counts that the projection took of the stored values or, if it took none, counts those in the graph. */
    public InvalidValueCounts invalidWeights(String type, String property) {
        GraphFacts.Type declared = facts.types().get(type);
        InvalidValueCounts known =
                declared == null ? null : declared.properties().get(property);
        return known != null
                ? known
                : survey(
                        List.of(property, "type", type),
                        InvalidValueCounts.class,
                        () -> queries().invalidWeights(type, property));
    }

    public InvalidValueCounts invalidNodeValues(String label, String property) {
        InvalidValueCounts known = facts.labels().getOrDefault(label, Map.of()).get(property);
        if (known != null) {
            return known;
        }
        return mutatedProperties.contains(property)
                ? InvalidValueCounts.NONE
                : survey(
                        List.of(property, "label", label),
                        InvalidValueCounts.class,
                        () -> queries().invalidNodeValues(label, property));
    }

    public void requireDatabaseIds(String action) {
        if (keys != null) {
            throw new InvalidDataAccessApiUsageException(
                    "The nodes of graph %s are not in the database, so it cannot %s. Stream the results, which come under their keys."
                            .formatted(name(), action));
        }
        if (!facts.hasDatabaseIds()) {
            throw new InvalidDataAccessApiUsageException(
                    "Graph %s was built from plain numbers, not from nodes, so it cannot %s. Pass the nodes themselves to gds.graph.project."
                            .formatted(name(), action));
        }
    }
}
