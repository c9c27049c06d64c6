package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.NodeKeys;
import io.github.gdsspring.internal.store.NodeResolver;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.ValueKind;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** Turns a request into the configuration that GDS gets, or throws if it does not fit the server or the graph. */
public record RequestChecks(LoadedGraph graph, Store store, RunDefaults defaults) {

    private static final Log log = LogFactory.getLog(RequestChecks.class);

    public CheckedRequest check(Request request) {
        Map<String, Object> configuration = checkAgainstServer(request.procedure(), request.options());
        boolean empty = graph.size().nodeCount() == 0;
        if (!empty && dependsOnSchema(request)) {
            Subgraph subgraph = Subgraph.of(graph, request.filters());
            empty = subgraph.labels().isEmpty();
            if (!empty) {
                fitToSchema(request, subgraph, configuration);
            }
        }
        if (graph.size().relationshipCount() == 0 || List.of().equals(configuration.get(Subgraph.TYPES))) {
            // Betweenness samples by degree, and fails without relationships. Every score is 0 anyway.
            configuration.remove("samplingSize");
        }
        Map<NodeRef, Long> nodes = empty ? Map.of() : findNodes(configuration);
        if (!nodes.isEmpty()) {
            configuration.replaceAll(
                    (key, value) -> replaceNodes(value, node -> Objects.requireNonNull(nodes.get(node))));
        }
        return new CheckedRequest(request, configuration, nodes, empty, 0);
    }

    /** Returns a copy of the options, with the number of threads. */
    public Map<String, Object> checkAgainstServer(String procedure, Map<String, Object> options) {
        graph.engineGraph().cancellation().check();
        ServerCapabilities server = graph.engineGraph().capabilities();
        server.require(Identifiers.procedure(procedure));
        Map<String, Object> configuration = new HashMap<>(options);
        configuration.putIfAbsent("concurrency", defaults.threads(server));
        server.requireLicensed(Pricing.number(configuration, "concurrency", 1));
        server.requireLicensed(Pricing.number(configuration, "writeConcurrency", 1));
        return configuration;
    }

    /** GDS gives a zero vector arbitrary neighbours at a cosine similarity of 0, so the cutoff is raised above 0. */
    CheckedRequest excludeZeroVectors(CheckedRequest checked) {
        Request request = checked.request();
        Object compared = checked.configuration().get("nodeProperties");
        if (checked.isEmpty() || !request.has(Trait.COMPARES_VECTORS) || compared == null || !isAllCosine(compared)) {
            return checked;
        }
        long count = graph.queries()
                .countZeroVectors(
                        request.nodeProperties(),
                        Subgraph.of(graph, request.filters()).labelFilter());
        if (count == 0) {
            return checked;
        }
        log.info(
                "%d nodes of graph %s have a zero vector, and get no cosine neighbours".formatted(count, graph.name()));
        Map<String, Object> configuration = new HashMap<>(checked.configuration());
        configuration.merge(
                "similarityCutoff", 1e-9, (given, least) -> ((Number) given).doubleValue() > 0 ? given : least);
        return new CheckedRequest(request, configuration, checked.nodes(), false, count);
    }

    static Object replaceNodes(Object value, ToLongFunction<NodeRef> id) {
        if (value instanceof NodeRef node) {
            return id.applyAsLong(node);
        }
        if (value instanceof Collection<?> elements) {
            return elements.stream().map(element -> replaceNodes(element, id)).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> replaced = new HashMap<>();
            map.forEach((key, element) -> replaced.put(key, replaceNodes(element, id)));
            return replaced;
        }
        return value;
    }

    /** Reading the schema takes a round trip, which most plain calls can do without. */
    private boolean dependsOnSchema(Request request) {
        return request.filters().containsKey(Subgraph.LABELS)
                || request.filters().containsKey(Subgraph.TYPES)
                || !graph.mutatedTypes().isEmpty()
                || !request.nodeProperties().isEmpty()
                || !request.weights().isEmpty()
                || request.has(Trait.NEEDS_UNDIRECTED)
                || request.has(Trait.NEEDS_DIRECTED);
    }

    private void fitToSchema(Request request, Subgraph subgraph, Map<String, Object> configuration) {
        configuration.keySet().removeAll(SchemaChecks.apply(graph, request, subgraph));
        configuration.computeIfPresent(Subgraph.LABELS, (key, given) -> subgraph.labelFilter());
        if (configuration.containsKey(Subgraph.TYPES) || !graph.mutatedTypes().isEmpty()) {
            configuration.put(Subgraph.TYPES, subgraph.types());
        }
    }

    private Map<NodeRef, Long> findNodes(Map<String, Object> configuration) {
        Set<NodeRef> named = new LinkedHashSet<>();
        replaceNodes(configuration, node -> named.add(node) ? 1 : 0);
        NodeKeys keys = graph.keys();
        if (keys != null) {
            return named.stream().collect(Collectors.toMap(node -> node, keys::require));
        }
        if (!named.isEmpty()) {
            graph.requireDatabaseIds("find nodes by key");
        }
        return NodeResolver.require(store, named);
    }

    private boolean isAllCosine(Object compared) {
        if (compared instanceof Collection<?> list) {
            return list.stream().allMatch(this::isAllCosine);
        }
        if (compared instanceof Map<?, ?> metrics) {
            return metrics.values().stream().allMatch(metric -> "COSINE".equalsIgnoreCase(String.valueOf(metric)));
        }
        return graph.schema().kindOf(compared.toString()) == ValueKind.FLOAT_LIST;
    }
}
