package io.github.gdsspring.projection;

import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * A graph that is in Java and not in Neo4j. Its nodes are your own keys, of any type that has {@code equals}.
 *
 * <pre>{@code
 * record Ranked(String account, double score) {}
 *
 * var edges = Edges.of(payments, Payment::payer, Payment::payee).weight("amount", Payment::amount);
 * try (ProjectedGraph graph = graphs.project("payments", edges)) {
 *     List<Ranked> top = graph.stream(pageRank().relationshipWeightProperty("amount")).top(10).list(Ranked.class);
 * }
 * }</pre>
 *
 * <p>A component that would be read from a row's node gets its key, and {@code NodeRef.ofKey} names a node.
 *
 * @param <E> the type of an edge
 * @param edges opens the edges
 * @param source gives the key at which an edge starts
 * @param target gives the key at which it ends
 * @param types gives its relationship type
 * @param weights give its properties, by name
 * @param isUndirected whether algorithms follow the edges both ways
 * @param nodes keys that are nodes even if no edge has them
 */
@CheckReturnValue
public record Edges<E>(
        Supplier<Stream<? extends E>> edges,
        Function<? super E, ?> source,
        Function<? super E, ?> target,
        Function<? super E, String> types,
        Map<String, Function<? super E, ? extends @Nullable Number>> weights,
        boolean isUndirected,
        Collection<?> nodes) {

    /** Takes edges from a collection, which is read each time that a graph is made from it. */
    public static <E> Edges<E> of(Collection<E> edges, Function<? super E, ?> source, Function<? super E, ?> target) {
        return new Edges<>(edges::stream, source, target, edge -> "REL", Map.of(), false, List.of());
    }

    /** Takes edges from a stream, which is read once and then closed. The edges themselves are not kept. */
    public static <E> Edges<E> of(Stream<E> edges, Function<? super E, ?> source, Function<? super E, ?> target) {
        return new Edges<>(() -> edges, source, target, edge -> "REL", Map.of(), false, List.of());
    }

    /** Adds a property. An algorithm that is weighted by it is refused if it is ever null or NaN. */
    public Edges<E> weight(String name, Function<? super E, ? extends @Nullable Number> value) {
        Assert.hasText(name, "A weight's name must not be empty");
        Map<String, Function<? super E, ? extends @Nullable Number>> all = new LinkedHashMap<>(weights);
        all.put(name, value);
        return new Edges<>(edges, source, target, types, Collections.unmodifiableMap(all), isUndirected, nodes);
    }

    /** Adds a property, with a value that stands in for null and NaN. */
    public Edges<E> weight(String name, Function<? super E, ? extends @Nullable Number> value, double defaultValue) {
        return weight(name, edge -> {
            Number given = value.apply(edge);
            return given == null || Double.isNaN(given.doubleValue()) ? Double.valueOf(defaultValue) : given;
        });
    }

    /** Names the relationship type. The default is {@code REL}. */
    public Edges<E> type(String name) {
        Assert.hasText(name, "A relationship type must not be empty");
        return type(edge -> name);
    }

    /** Gives each edge a relationship type of its own. */
    public Edges<E> type(Function<? super E, String> name) {
        return new Edges<>(edges, source, target, name, weights, isUndirected, nodes);
    }

    /** Lets algorithms follow each edge both ways, so a pair should be given only once. */
    public Edges<E> undirected() {
        return new Edges<>(edges, source, target, types, weights, true, nodes);
    }

    /** Adds nodes that may have no edge. */
    public Edges<E> nodes(Collection<?> keys) {
        return new Edges<>(edges, source, target, types, weights, isUndirected, keys);
    }
}
