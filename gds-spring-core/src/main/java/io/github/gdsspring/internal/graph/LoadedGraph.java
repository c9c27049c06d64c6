package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.GraphSchema;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** A graph that is in the catalog, and what is known of its contents. */
public final class LoadedGraph {

    private final HeldGraph held;
    private final @Nullable NodeKeys keys;
    private final Map<List<String>, GraphFacts.Flaws> inspected = new ConcurrentHashMap<>();
    private final Map<List<Object>, Long> figures = new ConcurrentHashMap<>();
    private final Set<String> keysRead = ConcurrentHashMap.newKeySet();
    private final Set<String> mutatedTypes = ConcurrentHashMap.newKeySet();
    private final Set<String> mutatedProperties = ConcurrentHashMap.newKeySet();

    private final Semaphore pipelineTurn = new Semaphore(1);

    private volatile GraphFacts facts;
    private volatile GraphSize size;
    private volatile @Nullable GraphSchema schema;

    public LoadedGraph(HeldGraph held, GraphSize size, GraphFacts facts) {
        this(held, size, facts, null);
    }

    public LoadedGraph(HeldGraph held, GraphSize size, GraphFacts facts, @Nullable NodeKeys keys) {
        this.keys = keys;
        this.held = held;
        this.size = size;
        this.facts = facts;
    }

    public HeldGraph held() {
        return held;
    }

    public String name() {
        return held.name();
    }

    public GraphFacts facts() {
        return facts;
    }

    /** Returns the caller's own keys of the nodes, or null if the graph has none. */
    public @Nullable NodeKeys keys() {
        return keys;
    }

    /** Keeps only these facts, after a part of the graph has been removed and its name has become free. */
    public void forget(GraphFacts remaining) {
        facts = remaining;
        inspected.clear();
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
        GraphSchema fresh = held.catalog().describe(name(), held::check);
        if (fresh == null) {
            throw new GraphGoneException(
                    "Graph %s is not in the catalog any more. It was dropped from outside, or the server restarted. Project it again."
                            .formatted(name()));
        }
        schema = fresh;
        size = fresh.size();
        figures.clear();
        return fresh;
    }

    /** Returns the relationship types that algorithms have added. */
    public Set<String> mutatedTypes() {
        return mutatedTypes;
    }

    /** Returns the stored node properties, other than numbers, that rows have been given. */
    public Set<String> keysRead() {
        return keysRead;
    }

    /** Returns the node properties that algorithms have added. */
    public Set<String> mutatedProperties() {
        return mutatedProperties;
    }

    /** Returns the permit to run a pipeline, which works in the graph under fixed names. */
    public Semaphore pipelineTurn() {
        return pipelineTurn;
    }

    /** Remembers a figure until the graph changes, for graphs that answer many requests alike. */
    public long remember(List<Object> question, LongSupplier answer) {
        Long known = figures.get(question);
        if (known == null) {
            known = answer.getAsLong();
            if (figures.size() > 256) {
                figures.clear();
            }
            figures.put(question, known);
        }
        return known;
    }

    /** Returns the flaws of a weight: of its stored values if they were seen, otherwise of those in the graph. */
    public GraphFacts.Flaws weightFlaws(String type, String property) {
        GraphFacts.Type declared = facts.types().get(type);
        GraphFacts.Flaws known = declared == null ? null : declared.properties().get(property);
        return known != null ? known : inspect("relationshipProperty", type, property);
    }

    public GraphFacts.Flaws nodeFlaws(String label, String property) {
        GraphFacts.Flaws known = facts.labels().getOrDefault(label, Map.of()).get(property);
        if (known != null) {
            return known;
        }
        return mutatedProperties.contains(property) ? GraphFacts.Flaws.NONE : inspect("nodeProperty", label, property);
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

    private GraphFacts.Flaws inspect(String kind, String owner, String property) {
        List<String> key = List.of(kind, owner, property);
        GraphFacts.Flaws flaws = inspected.get(key);
        if (flaws == null) {
            Record counts = held.calls()
                    .single(Statement.of("""
                            CALL gds.graph.%s.stream($graph, $property, [$owner]) YIELD propertyValue AS value
                            WITH value WHERE NOT coalesce(value IS :: LIST<ANY> NOT NULL OR value >= 0, false)
                            RETURN count(*), count(CASE WHEN value < 0 AND value <> $missing THEN 1 END)""".formatted(kind))
                            .with("graph", name())
                            .with("property", property)
                            .with("owner", owner.equals(GraphSchema.UNNAMED) ? Projection.ALL : owner)
                            .with("missing", Long.MIN_VALUE));
            long negative = counts.get(1).asLong();
            flaws = new GraphFacts.Flaws(counts.get(0).asLong() - negative, negative);
            inspected.put(key, flaws);
        }
        return flaws;
    }
}
