package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.InstanceSettings;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.CatalogCall;
import io.github.gdsspring.internal.run.Summaries;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.GraphSchema;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes one graph from another. It runs on one thread, which keeps the order of the nodes and makes a seed hold. */
public final class Derivation {

    /** A sample's walks keep a few marks and a quality for each node. */
    private static final long WALK_BYTES_PER_NODE = 64;

    private final LoadedGraph parent;
    private final HeldGraph child;

    public Derivation(LoadedGraph parent, HeldGraph child) {
        this.parent = parent;
        this.child = child;
        if (parent.facts().hasDatabaseIds()) {
            child.inheritIds(parent.held());
        }
    }

    public LoadedGraph filter(GraphFilter filter) {
        FilterText text = new FilterText(parent, filter);
        Statement statement = filtering(text.nodes(), text.relationships(), text.parameters());
        return make(0, parent.facts(), filter.onRelationships().names(), hold -> run(hold, statement));
    }

    public LoadedGraph sample(Sampling sampling) {
        parent.refresh();
        Map<String, Object> options = new HashMap<>(sampling.options());
        options.put("concurrency", 1L);
        if (parent.held().instance().settings().reproducible()) {
            options.putIfAbsent("randomSeed", InstanceSettings.SEED);
        }
        AlgorithmCall call = new AlgorithmCall(
                parent, CatalogCall.of(sampling.procedure(), options), Algorithm.Mode.STREAM, Map.of());
        if (call.isEmpty()) {
            return make(0, parent.facts(), List.of(), hold -> run(hold, filtering("false", "false", Map.of())));
        }
        long nodes = parent.size().nodeCount();
        if (Math.round(nodes * (Double) Objects.requireNonNull(options.get("samplingRatio"))) == 0) {
            throw new InvalidOptionException(
                    "%s would keep none of the %d nodes. Raise the ratio.".formatted(sampling, nodes));
        }
        requireStartsInGraph(options);
        Statement statement = Statement.of(
                        "WITH $configuration AS given CALL %s($graph, $parent, given {.*, jobId: $job}) YIELD nodeCount RETURN nodeCount"
                                .formatted(call.procedure()))
                .with("configuration", call.configuration());
        return make(
                WALK_BYTES_PER_NODE * nodes,
                parent.facts(),
                call.subgraph().declaredTypes(),
                hold -> run(hold, statement));
    }

    public LoadedGraph toUndirected(String type, String undirectedType, Aggregation aggregation) {
        Names names = new Names(parent);
        GraphSchema.Type loaded =
                names.hasType(type, List.of()) ? names.schema().types().get(type) : null;
        Identifiers.quote(undirectedType);
        if (loaded != null && loaded.undirected()) {
            throw new InvalidOptionException("The relationships '%s' are undirected already.".formatted(type));
        }
        if (names.schema().types().containsKey(undirectedType)
                || parent.facts().types().containsKey(undirectedType)) {
            throw new InvalidOptionException(
                    "The graph has a type '%s' already. Give the undirected one a new name.".formatted(undirectedType));
        }
        // Merging can hide flawed values, so they are counted before it.
        Map<String, GraphFacts.Flaws> flaws = new HashMap<>();
        if (loaded != null) {
            loaded.properties().forEach(property -> flaws.put(property, parent.weightFlaws(type, property)));
        } else {
            flaws.putAll(parent.facts()
                    .types()
                    .getOrDefault(type, new GraphFacts.Type(false, Map.of()))
                    .properties());
        }
        GraphFacts facts = parent.facts().withTypes(types -> {
            types.remove(type);
            types.put(undirectedType, new GraphFacts.Type(true, flaws));
        });
        Statement turning = Statement.of("""
                CALL gds.graph.relationships.toUndirected($graph,
                    {relationshipType: $filter, mutateRelationshipType: $to, aggregation: $how, concurrency: 1, jobId: $job})
                YIELD relationshipsWritten
                CALL gds.graph.relationships.drop($graph, $type) YIELD deletedRelationships RETURN 1""")
                .with("filter", Names.asFilter(type))
                .with("type", type)
                .with("to", undirectedType)
                .with("how", aggregation.name());
        GraphSize size = parent.size();
        long bytes = Footprint.ofType(size.nodeCount(), 2 * size.relationshipCount(), flaws.size(), 1, true)
                .loadingBytes();
        LoadedGraph graph = make(bytes, facts, List.of(undirectedType), hold -> {
            run(hold, filtering(Projection.ALL, Projection.ALL, Map.of()));
            GraphSchema copy = child.catalog().describe(child.name(), child::check);
            if (copy != null && copy.types().containsKey(type)) {
                run(hold, turning);
            }
        });
        if (parent.mutatedTypes().contains(type)) {
            graph.mutatedTypes().add(undirectedType);
        }
        return graph;
    }

    /** The types that are asked for stay known even if none of their relationships is left. */
    private LoadedGraph make(
            long extraBytes, GraphFacts facts, List<String> askedTypes, Consumer<Reservation.Hold> steps) {
        long price = copyBytes() + extraBytes;
        Reservation reservation = child.reservation();
        try (Reservation.Hold hold = reservation.hold(
                price,
                "Deriving '%s' from '%s'"
                        .formatted(child.prefix(), parent.held().prefix()))) {
            steps.accept(hold);
            LoadedGraph graph = new LoadedGraph(child, new GraphSize(0, 0), facts, parent.keys());
            GraphSchema schema = graph.refresh();
            reservation.keep(child.catalog().measure(child.name(), schema.size(), child::check, unknown -> price));
            Predicate<String> stays = type -> schema.types().containsKey(type)
                    || askedTypes.contains(type)
                    || (askedTypes.isEmpty() && schema.types().isEmpty());
            graph.forget(facts.withTypes(types -> types.keySet().removeIf(stays.negate())));
            parent.mutatedTypes().stream().filter(stays).forEach(graph.mutatedTypes()::add);
            graph.mutatedProperties().addAll(parent.mutatedProperties());
            return graph;
        }
    }

    /** Nothing says beforehand how much will be left, so the price is that of a whole copy and its buffers. */
    private long copyBytes() {
        GraphSchema schema = parent.schema();
        long nodes = schema.size().nodeCount();
        long bytes = parent.held().reservation().keptBytes()
                + Footprint.ofCypherNodes(nodes).loadingBytes();
        for (GraphSchema.Type type : schema.types().values()) {
            long arcs = schema.size().relationshipCount() / schema.types().size() + 1;
            bytes += Footprint.ofType(nodes, arcs, type.properties().size(), 1, true)
                    .loadingBytes();
        }
        return bytes;
    }

    /** Sampling fails on an index for a start that the graph lacks, while a search of one step names it. */
    private void requireStartsInGraph(Map<String, Object> options) {
        if (options.get("startNodes") instanceof List<?> starts) {
            Map<String, Object> search =
                    new HashMap<>(Map.of("sourceNode", starts.get(0), "targetNodes", starts, "maxDepth", 1));
            if (options.get("nodeLabels") instanceof List<?> labels) {
                search.put("nodeLabels", labels);
            }
            Summaries.stats(parent, Algorithms.named("gds.bfs", search));
        }
    }

    private static Statement filtering(
            String nodes, String relationships, Map<String, ? extends @Nullable Object> parameters) {
        return Statement.of("""
                CALL gds.graph.filter($graph, $parent, $nodes, $relationships, {parameters: $values, concurrency: 1, jobId: $job})
                YIELD nodeCount""")
                .with("nodes", nodes)
                .with("relationships", relationships)
                .with("values", parameters);
    }

    private void run(Reservation.Hold hold, Statement statement) {
        try (Call call = child.open("Deriving", hold, Calls.ALL, parent.held()::check)) {
            call.list(statement
                    .with("graph", child.name())
                    .with("parent", parent.name())
                    .with("job", call.id()));
        }
    }
}
