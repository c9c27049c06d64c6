package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Input;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.NodeValueSurvey;
import io.github.gdsspring.internal.engine.NodeValueSurvey.Group;
import io.github.gdsspring.internal.engine.NodeValueSurvey.State;
import io.github.gdsspring.internal.store.ValueKind;
import java.util.List;

/** Refuses a node property of the wrong type, or with values that would make an algorithm wrong. It reads the graph, however that was made. */
record NodePropertyChecks(RequestChecks checks, Request request, Subgraph subgraph, String property) {

    /** GDS's arrays for ids up to this take 10 MB, and a thousand times more fill its heap. */
    private static final long HIGHEST_INDEXED_ID = 9_999_999_999L;

    void apply(GraphSchema schema, boolean isSeed) {
        ValueKind kind = schema.kindOf(property);
        if (kind != null) {
            request.inputs().forEach((option, input) -> {
                if (property.equals(request.options().get(option))) {
                    requireKind(option, input, kind);
                }
            });
        }
        for (String label : subgraph.labels()) {
            if (!schema.propertiesOf(label).containsKey(property)) {
                throw missing("all '%s' nodes".formatted(label));
            }
        }
        if (kind != null) {
            NodeValueSurvey values = checks.graph().nodeValues(property, kind, subgraph.labelFilter());
            requireNumbers(values, isSeed);
            // kNN takes lists of integers as sets.
            if (kind == ValueKind.FLOAT_LIST || (kind.isList() && !request.has(Trait.COMPARES_VECTORS))) {
                requireOneLength(values.in(State.SOUND));
            }
            // The summary of any algorithm counts its communities in such an array.
            if (request.has(Trait.INDEXES_BY_COMMUNITY) || (isSeed && request.mode() != Mode.STREAM)) {
                requireSmallIds(values.in(State.SOUND));
            }
        }
    }

    /** A node without a seed is a new one, which is what seeding is for. */
    private void requireNumbers(NodeValueSurvey values, boolean isSeed) {
        if (!isSeed && !values.in(State.MISSING).isEmpty()) {
            throw missing(nodes(values.in(State.MISSING)));
        }
        if (!values.in(State.TOO_LARGE).isEmpty()) {
            throw flaw(
                    "is infinite, or beyond 1e150, on " + nodes(values.in(State.TOO_LARGE)),
                    "Correct the stored values, or filter those nodes out.");
        }
        if (isSeed
                && !request.has(Trait.ALLOWS_NEGATIVE_SEEDS)
                && !values.in(State.NEGATIVE).isEmpty()) {
            throw flaw(
                    "is a negative seed on " + nodes(values.in(State.NEGATIVE)),
                    "Leave it unset on nodes without a seed, and project it without a default.");
        }
    }

    private void requireSmallIds(List<Group> sound) {
        if (sound.stream().anyMatch(ids -> ids.magnitude() > HIGHEST_INDEXED_ID)) {
            throw new InvalidValuesException(
                    "The property '%s' has ids of more than ten digits, for which %s would fill the server's memory. Store the communities with smaller ids, as replace(Computed.nodes(...).community(name)) does."
                            .formatted(property, request.procedure()));
        }
    }

    private void requireKind(String option, Input input, ValueKind kind) {
        List<ValueKind> taken = switch (input) {
            case INTEGERS -> List.of(ValueKind.INTEGER);
            case FLOATS -> List.of(ValueKind.FLOAT);
            case NUMBERS -> List.of(ValueKind.FLOAT, ValueKind.INTEGER);
            case VECTORS -> List.of(ValueKind.FLOAT_LIST);
            case FLOATS_OR_VECTORS -> List.of(ValueKind.FLOAT_LIST, ValueKind.FLOAT);
        };
        if (!taken.contains(kind)) {
            throw new InvalidValuesException("%s needs %s in its %s, but '%s' holds %s. %s"
                    .formatted(
                            request.name(),
                            input == Input.NUMBERS ? "numbers" : words(taken.get(0)),
                            option,
                            property,
                            words(kind),
                            conversion(kind, taken.get(0))));
        }
    }

    private String conversion(ValueKind from, ValueKind to) {
        if (to == ValueKind.FLOAT_LIST) {
            return "Make vectors of it with mutate(scaleProperties(Scaler.NONE, \"%s\"), name), and use those."
                    .formatted(property);
        }
        if (from.isList()) {
            return "Name a property that holds one number for each node.";
        }
        return (to == ValueKind.FLOAT
                        ? "Project it as floats, with property(Property.named(\"%s\").toFloat()), or toFloat in a query."
                        : "Project it as integers, with property(Property.named(\"%s\").toInteger()), or toInteger in a query.")
                .formatted(property);
    }

    private void requireOneLength(List<Group> byLength) {
        if (byLength.size() > 1) {
            throw flaw(
                    "has lists of %d numbers, but another length on %s"
                            .formatted(byLength.get(0).length(), nodes(byLength.subList(1, byLength.size()))),
                    "Give all nodes, and the default, lists of one length, or leave those nodes out by a filter on their key.");
        }
        if (byLength.size() == 1 && byLength.get(0).length() == 0) {
            throw flaw("has only empty lists", "Store at least one number in each.");
        }
    }

    private InvalidValuesException missing(String nodes) {
        return flaw(
                "is missing or NaN on " + nodes,
                "Project it with a default, which stands in for all but a NaN within a list; or filter them out.");
    }

    private InvalidValuesException flaw(String what, String fix) {
        return new InvalidValuesException(
                "The property '%s' %s, which would make %s wrong. %s".formatted(property, what, request.name(), fix));
    }

    private String nodes(List<Group> groups) {
        long count = groups.stream().mapToLong(Group::nodes).sum();
        String example = checks.describe(groups.get(0).example());
        return count == 1 ? example : "%d nodes, such as %s".formatted(count, example);
    }

    private static String words(ValueKind kind) {
        return switch (kind) {
            case INTEGER -> "integers";
            case FLOAT -> "floats";
            case INTEGER_LIST -> "lists of integers";
            case FLOAT_LIST -> "lists of floats";
        };
    }
}
