package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.engine.NodeValueSurvey;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Refuses the values of a relationship property with which an algorithm would succeed but be wrong. */
record WeightChecks(RequestChecks checks, Request request, Subgraph subgraph, String weight) {

    /** Returns the sum of the weights above 0. GDS adds them up in memory, far faster than it streams them. */
    static double sum(LoadedGraph graph, Subgraph subgraph, String weight) {
        return subgraph.types().isEmpty()
                ? 0
                : graph.survey(
                        List.of(weight, "sum", subgraph),
                        Double.class,
                        () -> graph.queries().sumOfWeights(subgraph.labelFilter(), subgraph.types(), weight));
    }

    void apply(Set<String> types) {
        long negative = 0;
        for (String type : types) {
            negative += requireNoneMissingOrForbidden(type);
        }
        double sum = sum(checks.graph(), subgraph, weight);
        // A path that avoids the huge weights is right, and the cost of any other is checked as it is streamed.
        boolean tooLarge = request.has(Trait.WEIGHTS_ARE_COSTS)
                ? Double.isInfinite(sum) && request.stores()
                : sum > NodeValueSurvey.LARGEST;
        if (!subgraph.types().isEmpty() && (negative > 0 || Double.isInfinite(sum))) {
            requireFinite();
        }
        if (tooLarge) {
            throw new InvalidValuesException(
                    "The weights '%s' add up to %.1e, which is too large for %s to compute with. Scale them down, or leave the huge ones out."
                            .formatted(weight, sum, request.procedure()));
        }
    }

    /** Returns the number of negative weights, if they are allowed. */
    private long requireNoneMissingOrForbidden(String type) {
        InvalidValueCounts invalid = checks.graph().invalidWeights(type, weight);
        if (invalid.missing() > 0) {
            String fix = checks.graph().keys() == null
                    ? "Give '%s' a default, as the second argument of property or sum, or by the defaultValue of Projection.cypher; or leave them out of the projection."
                    : "Give it a default, as in weight(\"%s\", value, 1.0), or leave those edges out.";
            throw new InvalidValuesException(
                    "The weight '%s' is missing or NaN on %d '%s' relationships, which would make %s wrong. %s"
                            .formatted(weight, invalid.missing(), type, request.name(), fix.formatted(weight)));
        }
        if (invalid.negative() > 0 && !request.has(Trait.ALLOWS_NEGATIVE_WEIGHTS)) {
            throw new InvalidValuesException(
                    "The weight '%s' is negative on %d '%s' relationships, which would make %s wrong. %s"
                            .formatted(
                                    weight, invalid.negative(), type, request.name(), filterOut("atLeast(\"%s\", 0)")));
        }
        return invalid.negative();
    }

    private void requireFinite() {
        LoadedGraph graph = checks.graph();
        Optional<?> start = graph.survey(
                List.of(weight, "infinite", subgraph.types()),
                Optional.class,
                () -> graph.queries().findInfiniteWeight(subgraph.types(), weight));
        if (start.isPresent()) {
            throw new InvalidValuesException(
                    "The weight '%s' is infinite on some relationships, such as one from %s, which would make %s wrong. %s"
                            .formatted(
                                    weight,
                                    checks.describe((Long) start.get()),
                                    request.name(),
                                    filterOut(
                                            "greaterThan(\"%1$s\", -1e100)).where(Filter.lessThan(\"%1$s\", 1e100)")));
        }
    }

    private String filterOut(String filter) {
        return checks.graph().keys() == null
                ? "Leave them out of the projection, in its query or as in where(Filter.%s), by the property's stored name. Such a filter also leaves out those that lack it; to keep them, use a query with coalesce."
                        .formatted(filter.formatted(weight))
                : "Build the graph without them.";
    }
}
