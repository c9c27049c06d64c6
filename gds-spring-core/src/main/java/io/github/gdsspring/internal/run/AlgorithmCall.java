package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AbstractAlgorithm;
import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.NodeKeys;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.pipeline.Prediction;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** One mode of an algorithm, checked against a graph and with its configuration as the server will get it. */
public final class AlgorithmCall {

    private static final Pattern NUMBER = Pattern.compile("\\b\\d+\\b");

    private final LoadedGraph graph;
    private final Algorithm algorithm;
    private final String procedure;
    private final Map<String, Object> configuration;
    private final Map<NodeRef, Long> nodes = new HashMap<>();

    private @Nullable PipelineRun pipeline;
    private boolean empty;
    private long zeroVectors;

    /** The names are those under which the mode keeps its result. */
    public AlgorithmCall(LoadedGraph graph, Algorithm algorithm, Algorithm.Mode mode, Map<String, ?> names) {
        this.graph = graph;
        this.algorithm = algorithm;
        this.procedure = Identifiers.procedure(algorithm.spec().procedure(mode));
        HeldGraph held = graph.held();
        this.configuration = held.instance().settings().reproducible()
                ? reproducibleOptions(algorithm, mode)
                : new HashMap<>(algorithm.options(mode));
        held.check();
        held.offer().columns(procedure);
        if (algorithm instanceof Prediction<?> prediction) {
            PipelineRun.requireOpen(prediction.model());
        }
        names.forEach((key, name) -> {
            Assert.hasText(name.toString(), "The name of a property or relationship type must not be empty");
            configuration.put(key, name);
        });
        configuration.putIfAbsent("concurrency", held.instance().concurrency(held.offer()));
        held.offer().requireLicensed(Pricing.number(configuration, "concurrency", 1));
        held.offer().requireLicensed(Pricing.number(configuration, "writeConcurrency", 1));
        empty = graph.size().nodeCount() == 0;
        if (!empty && dependsOnSchema()) {
            fitToSchema();
        }
        if (graph.size().relationshipCount() == 0 || List.of().equals(configuration.get(Subgraph.TYPES))) {
            // Betweenness samples by degree, and fails where there is none. Every score is 0 anyway.
            configuration.remove("samplingSize");
        }
        if (!empty) {
            resolveNodes();
        }
        if (!empty && algorithm instanceof Prediction<?> prediction) {
            pipeline = PipelineRun.toPredict(graph, prediction.model(), subgraph());
        }
    }

    /** Tells whether there are no nodes to run on, so that the result is empty and nothing need be sent. */
    public boolean isEmpty() {
        return empty;
    }

    public long price() {
        if (algorithm instanceof CatalogCall contents) {
            return contents.bytes();
        }
        if (pipeline != null) {
            return pipeline.price(procedure, configuration);
        }
        return empty ? 0 : explained(() -> Pricing.onGraph(graph, algorithm, procedure, configuration));
    }

    /** Waits for the memory that the call needs. */
    public Reservation.Hold hold() {
        return pipeline == null ? holdMemory() : pipeline.hold(this::holdMemory);
    }

    private Reservation.Hold holdMemory() {
        return graph.held()
                .reservation()
                .hold(
                        price(),
                        "Running %s on '%s'".formatted(procedure, graph.held().prefix()));
    }

    /** Makes the checks that read the graph's values, and so cost too much for a mere estimate. */
    public void inspectValues(Reservation.Hold hold) {
        if (pipeline != null) {
            pipeline.inspectValues(hold);
        }
        ValueChecks checks = new ValueChecks(this, hold);
        checks.requireNonZeroEmbeddings();
        checks.requireStoredCosts();
        checks.requireWeightsAreDistances();
        checks.requireNoCycle();
        zeroVectors = checks.countZeroVectors();
        if (zeroVectors > 0) {
            // GDS gives a zero vector arbitrary neighbours, all at similarity 0.
            configuration.merge(
                    "similarityCutoff", 1e-9, (given, least) -> ((Number) given).doubleValue() > 0 ? given : least);
        }
    }

    public long zeroVectors() {
        return zeroVectors;
    }

    /** Returns the call followed by more Cypher. */
    public Statement statement(String jobId, String rest) {
        if (algorithm instanceof CatalogCall contents) {
            return contents.followedBy(rest);
        }
        Map<String, Object> sent = new HashMap<>(configuration);
        sent.put("jobId", jobId);
        return Statement.of("CALL " + procedure + "($graph, $configuration)" + rest)
                .with("graph", graph.name())
                .with("configuration", sent);
    }

    /** Runs a step, putting the user's own references into an error that the server gives by internal id. */
    public <T extends @Nullable Object> T explained(Supplier<T> step) {
        try {
            return step.get();
        } catch (NodeNotInGraphException failure) {
            Set<String> mentioned = NUMBER.matcher(String.valueOf(failure.getMessage()))
                    .results()
                    .map(match -> match.group())
                    .collect(Collectors.toSet());
            List<NodeRef> missing = nodes.keySet().stream()
                    .filter(node -> mentioned.contains(String.valueOf(nodes.get(node))))
                    .toList();
            if (missing.isEmpty()) {
                throw failure;
            }
            if (graph.keys() != null) {
                throw new NodeNotInGraphException(
                        "A filter or sample left %s out of the graph '%s'."
                                .formatted(missing, graph.held().prefix()),
                        failure);
            }
            throw new NodeNotInGraphException(
                    "In the database, but not in the graph '%2$s': %1$s. Either newer than the projection, or left out by a filter."
                            .formatted(
                                    StringUtils.collectionToDelimitedString(missing, " and "),
                                    graph.held().prefix()),
                    failure);
        }
    }

    public LoadedGraph graph() {
        return graph;
    }

    public Algorithm algorithm() {
        return algorithm;
    }

    public String procedure() {
        return procedure;
    }

    /** Returns the configuration, with nodes as their ids. */
    public Map<String, Object> configuration() {
        return Collections.unmodifiableMap(configuration);
    }

    public Subgraph subgraph() {
        return Subgraph.of(graph, algorithm.options());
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

    private static Map<String, Object> reproducibleOptions(Algorithm algorithm, Algorithm.Mode mode) {
        Algorithm seeded = algorithm;
        if (algorithm instanceof AbstractAlgorithm<?> steps) {
            seeded = steps.reproducible();
        } else if (algorithm instanceof Prediction<?> prediction) {
            seeded = prediction.reproducible();
        }
        Map<String, Object> options = new HashMap<>(seeded.options(mode));
        options.replace("writeConcurrency", 1L);
        return options;
    }

    private boolean dependsOnSchema() {
        return configuration.containsKey(Subgraph.LABELS)
                || algorithm instanceof Prediction
                || configuration.containsKey(Subgraph.TYPES)
                || !graph.mutatedTypes().isEmpty()
                || !algorithm.nodeProperties().isEmpty()
                || !algorithm.relationshipProperties().isEmpty()
                || algorithm.spec().has(AlgorithmSpec.Trait.NEEDS_UNDIRECTED)
                || algorithm.spec().has(AlgorithmSpec.Trait.NEEDS_DIRECTED);
    }

    private void fitToSchema() {
        Subgraph subgraph = subgraph();
        empty = subgraph.labels().isEmpty();
        if (empty) {
            return;
        }
        configuration.keySet().removeAll(Checks.apply(graph, algorithm, subgraph));
        configuration.computeIfPresent(Subgraph.LABELS, (key, given) -> subgraph.labelFilter());
        if (configuration.containsKey(Subgraph.TYPES) || !graph.mutatedTypes().isEmpty()) {
            configuration.put(Subgraph.TYPES, subgraph.types());
        }
    }

    private void resolveNodes() {
        Set<NodeRef> named = new LinkedHashSet<>();
        replaceNodes(configuration, node -> named.add(node) ? 1 : 0);
        if (!named.isEmpty()) {
            NodeKeys keys = graph.keys();
            if (keys != null) {
                named.forEach(node -> nodes.put(node, keys.require(node)));
            } else {
                graph.requireDatabaseIds("find nodes by key");
                nodes.putAll(NodeResolver.require(graph.held().calls(), named));
            }
            configuration.replaceAll(
                    (key, value) -> replaceNodes(value, node -> Objects.requireNonNull(nodes.get(node))));
        }
    }
}
