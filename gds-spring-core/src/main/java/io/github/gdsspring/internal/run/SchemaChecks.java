package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.UndirectedRequiredException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * Compares a request with the projected schema before the call. GDS would run on most of these mistakes
 * and give wrong scores, and on the LTS line some of its own refusals leak memory.
 */
final class SchemaChecks {

    private static final String SEED = "seedProperty";

    private final LoadedGraph graph;
    private final Request request;
    private final Subgraph subgraph;
    private final GraphSchema schema;

    private SchemaChecks(LoadedGraph graph, Request request, Subgraph subgraph, GraphSchema schema) {
        this.graph = graph;
        this.request = request;
        this.subgraph = subgraph;
        this.schema = schema;
    }

    /** Throws on a mistake, and returns the options that name something which matched nothing and cannot be sent. */
    static Set<String> apply(LoadedGraph graph, Request request, Subgraph subgraph) {
        return withFreshSchemaIfUnknown(graph, schema -> new SchemaChecks(graph, request, subgraph, schema).all());
    }

    /** The user's own queries may have added the name since the schema was read. */
    static <T> T withFreshSchemaIfUnknown(LoadedGraph graph, Function<GraphSchema, T> check) {
        try {
            return check.apply(graph.schema());
        } catch (UnknownNameException perhapsStale) {
            return check.apply(graph.refresh());
        }
    }

    private Set<String> all() {
        checkOrientation();
        Set<String> unsendable = new HashSet<>();
        for (String weight : request.weights()) {
            subgraph.declaredTypes().forEach(type -> checkWeight(type, weight));
            if (subgraph.types().isEmpty()) {
                request.options().forEach((key, value) -> {
                    if (key.endsWith("Property")
                            && value.equals(weight)
                            && !request.nodePropertyOptions().contains(key)) {
                        unsendable.add(key);
                    }
                });
            }
        }
        for (String property : request.nodeProperties()) {
            boolean isSeed = property.equals(request.options().get(SEED));
            subgraph.labels().forEach(label -> checkNodeProperty(label, property, isSeed));
            if (isSeed && schema.kindOf(property) == null) {
                unsendable.add(SEED);
            }
        }
        return unsendable;
    }

    private void checkOrientation() {
        for (String type : subgraph.declaredTypes()) {
            GraphSchema.Type loaded = schema.types().get(type);
            GraphFacts.Type declared = graph.facts().types().get(type);
            if (loaded == null && declared == null) {
                continue;
            }
            boolean undirected = loaded != null
                    ? loaded.undirected()
                    : Objects.requireNonNull(declared).undirected();
            if (request.has(Trait.NEEDS_UNDIRECTED) && !undirected) {
                throw new UndirectedRequiredException(
                        "%s needs undirected relationships, but '%s' is directed. Project it with undirected(), or leave it out with relationshipTypes(...)."
                                .formatted(name(), type));
            }
            if (request.has(Trait.NEEDS_DIRECTED) && undirected) {
                throw new InvalidOptionException(
                        "%s needs directed relationships, but '%s' is undirected. Project it without undirected()."
                                .formatted(name(), type));
            }
        }
    }

    private void checkWeight(String type, String weight) {
        GraphSchema.Type loaded = schema.types().get(type);
        GraphFacts.Type declared = graph.facts().types().get(type);
        if (loaded == null && declared == null) {
            return;
        }
        Set<String> known = loaded != null
                ? loaded.properties()
                : Objects.requireNonNull(declared).properties().keySet();
        if (!known.contains(weight)) {
            throw Spelling.unknown(
                    "The relationships '%s' of the graph have no property '%s'.".formatted(type, weight),
                    weight,
                    known,
                    "Project it, or leave the type out with relationshipTypes(...).");
        }
        InvalidValueCounts invalid = graph.invalidWeights(type, weight);
        if (invalid.missing() > 0) {
            throw new InvalidValuesException(
                    "The weight '%s' is missing or NaN on %d '%s' relationships, which would make %s wrong. %s"
                            .formatted(
                                    weight,
                                    invalid.missing(),
                                    type,
                                    name(),
                                    (graph.keys() == null
                                                    ? "Give '%s' a default, as the second argument of property or sum, or by coalesce in a query; or filter them out."
                                                    : "Give it a default, as in weight(\"%s\", value, 1.0), or leave those edges out.")
                                            .formatted(weight)));
        }
        if (invalid.negative() > 0 && !request.has(Trait.ALLOWS_NEGATIVE_WEIGHTS)) {
            throw new InvalidValuesException(
                    "The weight '%s' is negative on %d '%s' relationships, which would make %s wrong. %s"
                            .formatted(
                                    weight,
                                    invalid.negative(),
                                    type,
                                    name(),
                                    graph.keys() == null
                                            ? "Filter them out, as in where(Filter.atLeast(\"%s\", 0)), or in the query."
                                                    .formatted(weight)
                                            : "Build the graph without them."));
        }
    }

    private void checkNodeProperty(String label, String property, boolean isSeed) {
        Set<String> known = new HashSet<>(schema.propertiesOf(label).keySet());
        known.addAll(graph.facts().labels().getOrDefault(label, Map.of()).keySet());
        if (!known.contains(property)) {
            throw Spelling.unknown(
                    "The nodes '%s' of the graph have no property '%s'.".formatted(label, property),
                    property,
                    known,
                    "Project or mutate it, or leave the label out with nodeLabels(...).");
        }
        // A node without a seed is a new one, which is what seeding is for.
        long missing = isSeed ? 0 : graph.invalidNodeValues(label, property).missing();
        if (missing > 0) {
            throw new InvalidValuesException(
                    "The property '%s' is missing or NaN on %d '%s' nodes, which would make %s wrong. Project it with a default, or filter them out."
                            .formatted(property, missing, label, name()));
        }
    }

    private String name() {
        return request.name();
    }
}
