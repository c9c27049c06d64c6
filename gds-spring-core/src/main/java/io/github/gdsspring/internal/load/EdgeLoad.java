package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.Limits;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.ProjectionStatements;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Loads edges from Java. The keys stay here and the server gets only numbers, as one list for each column. Reading stops
 * as soon as what has been read would not fit the budget.
 */
public final class EdgeLoad<E> implements Load<GraphSize> {

    private static final int READ_BETWEEN_CHECKS = 4096;

    /** While it loads, the server holds each value as bytes of the message, as an object and as a place in a list. */
    private static final long BYTES_PER_SENT_VALUE = 56;

    private final EngineGraph graph;
    private final Edges<E> edges;
    private final Numbering nodes = new Numbering();
    private final Numbering typeNames = new Numbering();
    private final List<TypeTally> tallies = new ArrayList<>();
    private final IntStream.Builder sources = IntStream.builder();
    private final IntStream.Builder targets = IntStream.builder();
    private final IntStream.Builder types = IntStream.builder();
    private final List<DoubleStream.Builder> weights;
    private long count;

    private EdgeLoad(EngineGraph graph, Edges<E> edges) {
        this.graph = graph;
        this.edges = edges;
        this.weights = Stream.generate(DoubleStream::builder)
                .limit(edges.weights().size())
                .toList();
    }

    /** Reads all the edges, and closes their stream. */
    public static <E> EdgeLoad<E> plan(Edges<E> edges, Stream<? extends E> all, EngineGraph graph) {
        EdgeLoad<E> load = new EdgeLoad<>(graph, edges);
        try (all) {
            for (Object key : edges.nodes()) {
                if (load.number(key, "the nodes") % READ_BETWEEN_CHECKS == 0) {
                    load.requireRoom();
                }
            }
            all.sequential().forEachOrdered(load::add);
        }
        return load;
    }

    @Override
    public String describe(EngineGraph built) {
        return built.describe("Building");
    }

    @Override
    public long price() {
        long columns = 2L + weights.size() + (tallies.size() > 1 ? 1 : 0);
        return footprint().loadingBytes() + count * columns * BYTES_PER_SENT_VALUE;
    }

    @Override
    public GraphSize load(MemoryHold hold) {
        if (nodes.keys().isEmpty()) {
            return ProjectionStatements.createEmpty(graph);
        }
        Map<String, double[]> columns = new LinkedHashMap<>();
        for (String name : weightNames()) {
            columns.put(name, weights.get(columns.size()).build().toArray());
        }
        Statement statement = ProjectionStatements.ofEdges(
                nodes.keys().size(),
                sources.build().toArray(),
                targets.build().toArray(),
                tallies.size() > 1 ? types.build().toArray() : new int[0],
                typeNames.keys(),
                columns,
                edges.isUndirected());
        graph.run(EngineGraph.LOADING, hold, statement);
        return new GraphSize(nodes.keys().size(), arcs(count));
    }

    @Override
    public Verdict verify(GraphSize size, MemoryHold hold) {
        return new Keep(
                new LoadedGraph(graph, size, facts(), nodes), footprint().keptBytes());
    }

    private void add(E edge) {
        sources.add(number(edges.source().apply(edge), edge));
        targets.add(number(edges.target().apply(edge), edge));
        String name = edges.types().apply(edge);
        if (!StringUtils.hasText(name) || name.equals(Projection.ALL)) {
            throw new InvalidValuesException("The edge %s has no relationship type. Give it one.".formatted(edge));
        }
        int type = typeNames.add(name);
        if (type == tallies.size()) {
            tallies.add(new TypeTally(weights.size()));
        }
        types.add(type);
        TypeTally tally = tallies.get(type);
        tally.edges++;
        int index = 0;
        for (var weight : edges.weights().values()) {
            double value =
                    Parameters.convert(weight.apply(edge)) instanceof Number number ? number.doubleValue() : Double.NaN;
            weights.get(index).add(value);
            tally.missing[index] += Double.isNaN(value) ? 1 : 0;
            tally.negative[index] += value < 0 ? 1 : 0;
            index++;
        }
        if (++count % READ_BETWEEN_CHECKS == 0) {
            requireRoom();
        }
    }

    private int number(@Nullable Object key, @Nullable Object origin) {
        if (key == null || key.getClass().isArray()) {
            throw new InvalidValuesException("A key in %s is %s. Each node needs a key that equals can compare."
                    .formatted(origin, key == null ? "null" : "an array"));
        }
        return nodes.add(key);
    }

    private void requireRoom() {
        graph.cancellation().check();
        Limits limits = graph.memory().limits();
        long bytes = price();
        if (bytes > limits.ceilingBytes()) {
            throw limits.tooLarge(
                    bytes,
                    "%s was stopped after %,d edges and %,d nodes, which need an estimated %s"
                            .formatted(describe(graph), count, nodes.keys().size(), Limits.format(bytes)));
        }
    }

    private GraphFacts facts() {
        Map<String, GraphFacts.Type> byName = new HashMap<>();
        for (int type = 0; type < tallies.size(); type++) {
            TypeTally tally = tallies.get(type);
            Map<String, InvalidValueCounts> invalid = new HashMap<>();
            for (int index = 0; index < weights.size(); index++) {
                invalid.put(
                        weightNames().get(index), new InvalidValueCounts(tally.missing[index], tally.negative[index]));
            }
            byName.put(typeNames.keyOf(type).toString(), new GraphFacts.Type(edges.isUndirected(), invalid));
        }
        return GraphFacts.ofUnstored(byName);
    }

    private Footprint footprint() {
        long nodeCount = nodes.keys().size();
        return tallies.stream()
                .map(tally -> Footprint.ofType(nodeCount, arcs(tally.edges), weights.size(), 1, false))
                .reduce(Footprint.ofCypherNodes(nodeCount), Footprint::plus);
    }

    private long arcs(long edgeCount) {
        return edges.isUndirected() ? 2 * edgeCount : edgeCount;
    }

    private List<String> weightNames() {
        return List.copyOf(edges.weights().keySet());
    }

    /** The edges of one type, and the invalid values of each weight among them. */
    private static final class TypeTally {

        private final long[] missing;
        private final long[] negative;
        private long edges;

        TypeTally(int weights) {
            this.missing = new long[weights];
            this.negative = new long[weights];
        }
    }
}
