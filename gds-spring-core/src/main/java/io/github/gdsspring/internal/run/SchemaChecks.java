package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.UndirectedRequiredException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.engine.GraphSchema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Compares a request with the projected graph before the call. GDS would run on most of these mistakes
 * and give wrong scores, and on the LTS line some of its own refusals leak memory.
 */
record SchemaChecks(RequestChecks checks, Request request, Subgraph subgraph, GraphSchema schema) {

    /** Throws on a mistake, and returns the options that name something which matched nothing and cannot be sent. */
    static Set<String> apply(RequestChecks checks, Request request, Subgraph subgraph) {
        return checks.graph().checkAgainstSchema(schema -> new SchemaChecks(checks, request, subgraph, schema).all());
    }

    private Set<String> all() {
        Map<String, GraphSchema.Type> known = checks.graph().facts().knownTypes(schema);
        Map<String, GraphSchema.Type> types = new LinkedHashMap<>();
        subgraph.declaredTypes().stream().filter(known::containsKey).forEach(name -> types.put(name, known.get(name)));
        types.forEach((name, type) -> checkOrientation(name, type.undirected()));
        for (String weight : request.weights()) {
            types.forEach((name, type) -> requireWeight(name, weight, type.properties()));
            new WeightChecks(checks, request, subgraph, weight).apply(types.keySet());
        }

        Set<String> unsendable = new HashSet<>();
        if (subgraph.types().isEmpty()) {
            unsendable.addAll(request.weightOptions());
        }
        Map<String, Set<String>> labels = checks.graph().facts().knownLabels(schema);
        for (String property : request.nodeProperties()) {
            subgraph.labels()
                    .forEach(label -> requireNodeProperty(label, property, labels.getOrDefault(label, Set.of())));
            boolean isSeed = property.equals(request.options().get(Request.SEED));
            if (isSeed && schema.kindOf(property) == null) {
                unsendable.add(Request.SEED);
            } else {
                new NodePropertyChecks(checks, request, subgraph, property).apply(schema, isSeed);
            }
        }
        return unsendable;
    }

    private void checkOrientation(String type, boolean undirected) {
        if (request.has(Trait.NEEDS_UNDIRECTED) && !undirected) {
            String fix = checks.graph().mutatedTypes().contains(type)
                    ? "Run it on catalog().toUndirected(prefix, \"%s\", newType, Aggregation.MAX), with relationshipTypes(newType)."
                            .formatted(type)
                    : "Project it with undirected(), or leave it out with relationshipTypes(...).";
            throw new UndirectedRequiredException(
                    "%s needs undirected relationships, but '%s' is directed. %s".formatted(request.name(), type, fix));
        }
        if (request.has(Trait.NEEDS_DIRECTED) && undirected) {
            throw new InvalidOptionException(
                    "%s needs directed relationships, but '%s' is undirected. Project it without undirected()."
                            .formatted(request.name(), type));
        }
    }

    private void requireWeight(String type, String weight, Set<String> known) {
        if (!known.contains(weight)) {
            List<String> having = schema.types().entrySet().stream()
                    .filter(other -> other.getValue().properties().contains(weight))
                    .map(Map.Entry::getKey)
                    .toList();
            throw Spelling.unknown(
                    "The relationships '%s' of the graph have no property '%s'.".formatted(type, weight),
                    weight,
                    known,
                    having.isEmpty() ? "Project it." : runOnly(Subgraph.TYPES, having));
        }
    }

    private void requireNodeProperty(String label, String property, Set<String> known) {
        if (!known.contains(property)) {
            List<String> having = schema.labelsWith(property);
            throw Spelling.unknown(
                    "The nodes '%s' of the graph have no property '%s'.".formatted(label, property),
                    property,
                    known,
                    having.isEmpty() ? "Project or mutate it." : runOnly(Subgraph.LABELS, having));
        }
    }

    private static String runOnly(String option, List<String> having) {
        return having.stream()
                .sorted()
                .limit(10)
                .collect(Collectors.joining(
                        "\", \"", "Run on those that have it, with " + option + "(\"", "\"), or project it."));
    }
}
