package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.UndirectedRequiredException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * Compares a request with the projected schema before the call. GDS would run on most of these mistakes
 * and give wrong scores, and on the LTS line some of its own refusals leak memory.
 */
record SchemaChecks(LoadedGraph graph, Request request, Subgraph subgraph, GraphSchema schema) {

    private static final String SEED = "seedProperty";

    /** Throws on a mistake, and returns the options that name something which matched nothing and cannot be sent. */
    static Set<String> apply(LoadedGraph graph, Request request, Subgraph subgraph) {
        return graph.checkAgainstSchema(schema -> new SchemaChecks(graph, request, subgraph, schema).all());
    }

    private Set<String> all() {
        Map<String, GraphSchema.Type> known = graph.facts().knownTypes(schema);
        Map<String, GraphSchema.Type> types = new LinkedHashMap<>();
        subgraph.declaredTypes().stream().filter(known::containsKey).forEach(name -> types.put(name, known.get(name)));
        types.forEach((name, type) -> checkOrientation(name, type.undirected()));
        for (String weight : request.weights()) {
            types.forEach((name, type) -> checkWeight(name, weight, type.properties()));
        }
        Set<String> unsendable = new HashSet<>();
        if (subgraph.types().isEmpty()) {
            unsendable.addAll(request.weightOptions());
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

    private void checkOrientation(String type, boolean undirected) {
        if (request.has(Trait.NEEDS_UNDIRECTED) && !undirected) {
            throw new UndirectedRequiredException(
                    "%s needs undirected relationships, but '%s' is directed. Project it with undirected(), or leave it out with relationshipTypes(...)."
                            .formatted(request.name(), type));
        }
        if (request.has(Trait.NEEDS_DIRECTED) && undirected) {
            throw new InvalidOptionException(
                    "%s needs directed relationships, but '%s' is undirected. Project it without undirected()."
                            .formatted(request.name(), type));
        }
    }

    private void checkWeight(String type, String weight, Set<String> known) {
        if (!known.contains(weight)) {
            throw Spelling.unknown(
                    "The relationships '%s' of the graph have no property '%s'.".formatted(type, weight),
                    weight,
                    known,
                    "Project it, or leave the type out with relationshipTypes(...).");
        }
        InvalidValueCounts invalid = graph.invalidWeights(type, weight);
        boolean isStored = graph.keys() == null;
        if (invalid.missing() > 0) {
            String fix = isStored
                    ? "Give '%s' a default, as the second argument of property or sum, or by coalesce in a query; or filter them out."
                    : "Give it a default, as in weight(\"%s\", value, 1.0), or leave those edges out.";
            throw new InvalidValuesException(
                    "The weight '%s' is missing or NaN on %d '%s' relationships, which would make %s wrong. %s"
                            .formatted(weight, invalid.missing(), type, request.name(), fix.formatted(weight)));
        }
        if (invalid.negative() > 0 && !request.has(Trait.ALLOWS_NEGATIVE_WEIGHTS)) {
            String fix = isStored
                    ? "Filter them out, as in where(Filter.atLeast(\"%s\", 0)), or in the query.".formatted(weight)
                    : "Build the graph without them.";
            throw new InvalidValuesException(
                    "The weight '%s' is negative on %d '%s' relationships, which would make %s wrong. %s"
                            .formatted(weight, invalid.negative(), type, request.name(), fix));
        }
    }

    private void checkNodeProperty(String label, String property, boolean isSeed) {
        Set<String> known = graph.facts().knownLabels(schema).getOrDefault(label, Set.of());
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
                            .formatted(property, missing, label, request.name()));
        }
    }
}
