package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.algorithm.Algorithms;
import io.github.gdsspring.catalog.GraphFilter;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.load.Load;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.run.CheckedRequest;
import io.github.gdsspring.internal.run.Request;
import io.github.gdsspring.internal.run.Subgraph;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Plans a graph that is derived from another. It is made on one thread, so that node order and samples repeat. */
public record Derivations(LoadedGraph parent, AlgorithmRunner runner, EngineGraph child) {

    /** A sample's walks keep a few marks and a quality for each node. */
    private static final long WALK_BYTES_PER_NODE = 64;

    public Load<?> filter(GraphFilter filter) {
        Statement statement = FilterExpressions.statement(NameChecks.of(parent), filter);
        return plan(
                0, parent.facts().derivedBy(filter), filter.onRelationships().names(), hold -> run(hold, statement));
    }

    public Load<?> sample(Sampling sampling) {
        long nodes = parent.refresh().size().nodeCount();
        Map<String, Object> options = new HashMap<>(sampling.options());
        options.put("concurrency", 1L);
        Set<String> weights =
                options.get("relationshipWeightProperty") instanceof String weight ? Set.of(weight) : Set.of();
        CheckedRequest checked =
                runner.checks().check(Request.of(sampling.procedure(), Set.of(), options, Set.of(), weights));
        if (checked.isEmpty()) {
            return plan(0, parent.facts().derivedBy(sampling), List.of(), hold -> run(hold, copy("false")));
        }
        if (Math.round(nodes * (Double) Objects.requireNonNull(options.get("samplingRatio"))) == 0) {
            throw new InvalidOptionException(
                    "%s would keep none of the %d nodes. Raise the ratio.".formatted(sampling, nodes));
        }
        if (!weights.isEmpty() && Subgraph.of(parent, options).types().size() > 1) {
            throw new InvalidOptionException(
                    "By weight, %s would follow only one of several relationship types. Name one in relationshipTypes, or leave the weight out."
                            .formatted(sampling.procedure()));
        }
        requireStartsInGraph(options);
        Statement statement = CatalogStatements.sample(parent.name(), sampling.procedure(), checked.configuration());
        return plan(
                WALK_BYTES_PER_NODE * nodes,
                parent.facts().derivedBy(sampling),
                Subgraph.of(parent, options).declaredTypes(),
                hold -> run(hold, statement));
    }

    public Load<?> toUndirected(String type, String undirectedType, Aggregation aggregation) {
        NameChecks names = NameChecks.of(parent);
        GraphSchema.Type loaded =
                names.hasType(type, List.of()) ? names.schema().types().get(type) : null;
        Identifiers.quote(undirectedType);
        if (loaded != null && loaded.undirected()) {
            throw new InvalidOptionException("The relationships '%s' are undirected already.".formatted(type));
        }
        if (parent.facts().knownTypes(names.schema()).containsKey(undirectedType)) {
            throw new InvalidOptionException(
                    "The graph has a type '%s' already. Give the undirected one a new name.".formatted(undirectedType));
        }
        // Merging can hide invalid values, so they are counted before it.
        Map<String, InvalidValueCounts> invalid = loaded != null
                ? loaded.properties().stream()
                        .collect(Collectors.toMap(
                                property -> property, property -> parent.invalidWeights(type, property)))
                : parent.facts()
                        .types()
                        .getOrDefault(type, new GraphFacts.Type(false, Map.of()))
                        .properties();
        GraphFacts facts = parent.facts().derivedBy(undirectedType).withTypes(types -> {
            types.remove(type);
            types.put(undirectedType, new GraphFacts.Type(true, invalid));
        });
        GraphSize size = parent.size();
        long bytes = Footprint.ofType(size.nodeCount(), 2 * size.relationshipCount(), invalid.size(), 1, true)
                .loadingBytes();
        Set<String> mutated = new HashSet<>(parent.mutatedTypes());
        if (mutated.contains(type)) {
            mutated.add(undirectedType);
        }
        return new DerivedLoad(
                parent, child, parent.copyBytes() + bytes, facts, List.of(undirectedType), mutated, hold -> {
                    run(hold, copy(Projection.ALL));
                    GraphSchema copy = child.schema();
                    if (copy != null && copy.types().containsKey(type)) {
                        run(hold, CatalogStatements.toUndirected(type, undirectedType, aggregation));
                    }
                });
    }

    private Load<?> plan(long extraBytes, GraphFacts facts, List<String> askedTypes, Consumer<MemoryHold> steps) {
        return new DerivedLoad(
                parent, child, parent.copyBytes() + extraBytes, facts, askedTypes, parent.mutatedTypes(), steps);
    }

    /** If the graph lacks a start node, sampling gives an index error. A search of depth 1 fails too, and names the node. */
    private void requireStartsInGraph(Map<String, Object> options) {
        if (options.get("startNodes") instanceof List<?> starts) {
            Map<String, Object> search =
                    new HashMap<>(Map.of("sourceNode", starts.get(0), "targetNodes", starts, "maxDepth", 1));
            if (options.get("nodeLabels") instanceof List<?> labels) {
                search.put("nodeLabels", labels);
            }
            runner.stats(Algorithms.named("gds.bfs", search));
        }
    }

    private Statement copy(String expression) {
        return CatalogStatements.filter(parent.name(), expression, expression, Map.of());
    }

    private void run(MemoryHold hold, Statement statement) {
        child.run("Deriving", hold, statement, parent.engineGraph().cancellation());
    }

    /** The types that were asked for stay known even if none of their relationships is left. */
    private record DerivedLoad(
            LoadedGraph parent,
            EngineGraph child,
            long price,
            GraphFacts facts,
            List<String> askedTypes,
            Set<String> mutatedTypes,
            Consumer<MemoryHold> steps)
            implements Load<LoadedGraph> {

        @Override
        public String describe(EngineGraph graph) {
            return graph.describe("Deriving") + " from '" + parent.prefix() + "'";
        }

        @Override
        public LoadedGraph load(MemoryHold hold) {
            steps.accept(hold);
            return new LoadedGraph(child, new GraphSize(0, 0), facts, parent.keys());
        }

        @Override
        public Verdict verify(LoadedGraph graph, MemoryHold hold) {
            graph.pinnedLabels().putAll(parent.pinnedLabels());
            Set<String> present = graph.refresh().types().keySet();
            Predicate<String> stays = type ->
                    present.contains(type) || askedTypes.contains(type) || (askedTypes.isEmpty() && present.isEmpty());
            graph.replaceFacts(facts.withTypes(types -> types.keySet().removeIf(stays.negate())));
            mutatedTypes.stream().filter(stays).forEach(graph.mutatedTypes()::add);
            graph.mutatedProperties().addAll(parent.mutatedProperties());
            return new Keep(graph, child.measure(price));
        }
    }
}
