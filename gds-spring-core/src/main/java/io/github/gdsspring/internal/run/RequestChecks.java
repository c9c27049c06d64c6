package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.NodeKeys;
import io.github.gdsspring.internal.option.OptionValues;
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
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/** Turns a request into the configuration that GDS gets, or throws if it does not fit the server or the graph. */
public record RequestChecks(LoadedGraph graph, Store store, RunDefaults defaults) {

    private static final Log log = LogFactory.getLog(RequestChecks.class);
    private static final String TEMPLATES = "pathTemplates";

    /** The options that name labels or nodes to pick from the graph's. */
    private static final List<String> PICKS = List.of("sourceNodeFilter", "targetNodeFilter", "labelFilter");

    public CheckedRequest check(Request request) {
        Map<String, Object> configuration = checkAgainstServer(request.procedure(), request.options());
        OptionFaults.refuse(graph, request);
        boolean empty = graph.size().nodeCount() == 0;
        if (!empty && dependsOnSchema(request)) {
            Subgraph subgraph = Subgraph.of(graph, request.filters());
            empty = subgraph.labels().isEmpty() || !fitToSchema(request, subgraph, configuration);
        }
        if (!empty) {
            OptionFaults.avoid(graph, request, configuration);
        }
        Map<NodeRef, Long> nodes = empty ? Map.of() : findNodes(configuration);
        if (!nodes.isEmpty()) {
            configuration.replaceAll(
                    (key, value) -> replaceNodes(value, node -> Objects.requireNonNull(nodes.get(node))));
        }
        CheckedRequest checked = new CheckedRequest(request, configuration, nodes, empty, 0);
        if (configuration.containsKey(Subgraph.LABELS)
                && !nodes.isEmpty()
                && picks(request).findAny().isPresent()) {
            // GDS reports any other node that is outside the labels, but passes over these.
            MissingNodes.requireNone(graph, checked);
        }
        return checked;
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

    /** Names a node of the graph in an error. */
    String describe(long id) {
        NodeKeys keys = graph.keys();
        if (keys != null || !graph.facts().hasDatabaseIds()) {
            return "node '%s'".formatted(keys == null ? id : keys.keyOf(id));
        }
        return store.describeNodes(Values.value(List.of(id))).stream()
                .map(node -> "node %s (:%s)"
                        .formatted(
                                node.get("elementId").asString(),
                                String.join(":", node.get("labels").asList(Value::asString))))
                .findFirst()
                .orElse("a node that has since been deleted");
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
                || request.options().containsKey(TEMPLATES)
                || picks(request).findAny().isPresent()
                || !graph.mutatedTypes().isEmpty()
                || !request.nodeProperties().isEmpty()
                || !request.weights().isEmpty()
                || request.has(Trait.NEEDS_UNDIRECTED)
                || request.has(Trait.NEEDS_DIRECTED);
    }

    /** Leaves out what matched nothing, which the server would refuse, and tells whether there is still something to run. */
    private boolean fitToSchema(Request request, Subgraph subgraph, Map<String, Object> configuration) {
        configuration.keySet().removeAll(SchemaChecks.apply(this, request, subgraph));
        configuration.computeIfPresent(Subgraph.LABELS, (key, given) -> subgraph.labelFilter());
        if (configuration.containsKey(Subgraph.TYPES) || !graph.mutatedTypes().isEmpty()) {
            configuration.put(Subgraph.TYPES, subgraph.types());
        }
        List<String> picked = picks(request)
                .flatMap(pick -> OptionValues.names(pick).stream())
                .toList();
        if (!picked.isEmpty()
                && !Subgraph.of(graph, Map.of(Subgraph.LABELS, picked)).labels().containsAll(picked)) {
            return false;
        }
        if (configuration.get(TEMPLATES) instanceof List<?> templates) {
            List<String> followed = Subgraph.of(graph, Map.of(Subgraph.TYPES, OptionValues.names(templates)))
                    .types();
            List<?> possible = templates.stream()
                    .filter(path -> followed.containsAll(OptionValues.names(path)))
                    .toList();
            configuration.put(TEMPLATES, possible);
            return !possible.isEmpty();
        }
        // A flow cannot go without its capacities.
        return !subgraph.types().isEmpty()
                || request.weights().isEmpty()
                || request.weightOptions().contains(Request.WEIGHT)
                || request.weightOptions().isEmpty();
    }

    private static Stream<Object> picks(Request request) {
        return PICKS.stream().map(request.options()::get).filter(Objects::nonNull);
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
