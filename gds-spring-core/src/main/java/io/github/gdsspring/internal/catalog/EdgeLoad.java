package io.github.gdsspring.internal.catalog;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.load.Loading;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.memory.Limits;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.projection.Edges;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/**
 * Loads edges from Java. The keys stay here and the server gets only numbers, as one list for each column. Reading stops
 * as soon as what has been read would not fit the budget.
 */
public final class EdgeLoad<E> {

    private static final int READ_BETWEEN_CHECKS = 4096;

    /** While it loads, the server holds each value as bytes of the message, as an object and as a place in a list. */
    private static final long BYTES_PER_SENT_VALUE = 56;

    private final HeldGraph graph;
    private final Edges<E> edges;
    private final Numbering nodes = new Numbering();
    private final Numbering typeNames = new Numbering();
    private final List<Tally> tallies = new ArrayList<>();
    private final IntStream.Builder sources = IntStream.builder();
    private final IntStream.Builder targets = IntStream.builder();
    private final IntStream.Builder types = IntStream.builder();
    private final List<DoubleStream.Builder> weights;
    private long count;

    public EdgeLoad(HeldGraph graph, Edges<E> edges) {
        this.graph = graph;
        this.edges = edges;
        this.weights = Stream.generate(DoubleStream::builder)
                .limit(edges.weights().size())
                .toList();
    }

    public LoadedGraph load(Stream<? extends E> all) {
        read(all);
        Reservation reservation = graph.reservation();
        try (Reservation.Hold hold = reservation.hold(price(), describe())) {
            if (nodes.keys().isEmpty()) {
                Loading.empty(graph);
            } else {
                send(hold);
            }
            reservation.keep(footprint().keptBytes());
            GraphSize size = new GraphSize(nodes.keys().size(), arcs(count));
            return new LoadedGraph(graph, size, facts(), nodes);
        }
    }

    private void read(Stream<? extends E> all) {
        try (all) {
            for (Object key : edges.nodes()) {
                if (number(key, "the nodes") % READ_BETWEEN_CHECKS == 0) {
                    requireRoom();
                }
            }
            all.sequential().forEachOrdered(this::add);
        }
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
            tallies.add(new Tally(weights.size()));
        }
        types.add(type);
        Tally tally = tallies.get(type);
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
        graph.check();
        Limits limits = graph.reservation().limits();
        long bytes = price();
        if (bytes > limits.ceilingBytes()) {
            throw limits.tooLarge(
                    bytes,
                    "%s was stopped after %,d edges and %,d nodes, which need an estimated %s"
                            .formatted(describe(), count, nodes.keys().size(), Limits.format(bytes)));
        }
    }

    /** The nodes come first and alone, so that the isolated ones are there too. */
    private void send(Reservation.Hold hold) {
        String values = IntStream.range(0, weights.size())
                .mapToObj(index -> "%s: coalesce($weights[%d][i], 0.0)"
                        .formatted(Identifiers.quote(weightNames().get(index)), index))
                .collect(Collectors.joining(", ", "{", "}"));
        Statement statement = Statement.of("""
                UNWIND range(0, $nodes + $edges - 1) AS row
                WITH row, CASE WHEN row >= $nodes THEN row - $nodes END AS i
                WITH gds.graph.project($graph, coalesce($sources[i], row), $targets[i],
                    {relationshipType: $typeNames[coalesce($types[i], 0)], relationshipProperties: %s},
                    {readConcurrency: 1, jobId: $job, undirectedRelationshipTypes: $undirected}) AS graph
                RETURN graph.nodeCount""".formatted(weights.isEmpty() ? "null" : values))
                .with("graph", graph.name())
                .with("nodes", nodes.keys().size())
                .with("edges", count)
                .with("sources", sources.build().toArray())
                .with("targets", targets.build().toArray())
                .with("types", tallies.size() > 1 ? types.build().toArray() : List.of())
                .with("typeNames", typeNames.keys())
                .with(
                        "weights",
                        weights.stream().map(column -> column.build().toArray()).toList())
                .with("undirected", edges.isUndirected() && count > 0 ? List.of(Projection.ALL) : List.of());
        graph.run("Projection", hold, false, jobId -> statement.with("job", jobId));
    }

    private GraphFacts facts() {
        Map<String, GraphFacts.Type> byName = new HashMap<>();
        for (int type = 0; type < tallies.size(); type++) {
            Tally tally = tallies.get(type);
            Map<String, GraphFacts.Flaws> flaws = new HashMap<>();
            for (int index = 0; index < weights.size(); index++) {
                flaws.put(weightNames().get(index), new GraphFacts.Flaws(tally.missing[index], tally.negative[index]));
            }
            byName.put(typeNames.keyOf(type).toString(), new GraphFacts.Type(edges.isUndirected(), flaws));
        }
        return new GraphFacts(Map.of(), byName, new GraphFacts.Reads(Set.of(), Set.of()), false);
    }

    private long price() {
        long columns = 2L + weights.size() + (tallies.size() > 1 ? 1 : 0);
        return footprint().loadingBytes() + count * columns * BYTES_PER_SENT_VALUE;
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

    private String describe() {
        return "Building '" + graph.prefix() + "'";
    }

    /** The edges of one type, and the flawed values of each weight among them. */
    private static final class Tally {

        private final long[] missing;
        private final long[] negative;
        private long edges;

        Tally(int weights) {
            this.missing = new long[weights];
            this.negative = new long[weights];
        }
    }
}
