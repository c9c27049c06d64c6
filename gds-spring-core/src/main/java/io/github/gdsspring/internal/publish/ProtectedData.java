package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.graph.GraphOrigin;
import io.github.gdsspring.internal.store.Conditions;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.result.NodeReads;
import io.github.gdsspring.internal.store.result.ResultRecord;
import io.github.gdsspring.internal.store.result.ResultRecords.Constraint;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.ReplaceOptions;
import java.util.Collection;
import java.util.Collections;
import java.util.List;

/** Refuses what no record can make a result of: a projection's own input, and what a constraint says is needed. */
final class ProtectedData {

    private static final String FIX = "Nothing was written. Store the result under a name of its own.";

    private ProtectedData() {}

    /** A projection of all types reads any type. That stops only a replace, since the other verbs delete nothing. */
    static void requireNoInput(GraphOrigin origin, Layer layer, Work work) {
        String type = layer.type();
        if (type != null
                && (work.replaces()
                        ? origin.readsType(type)
                        : origin.inputTypes().contains(type))) {
            throw new PublishRefusedException(
                    "The projection reads the relationships '%s', so storing them would destroy its input. %s"
                            .formatted(
                                    type,
                                    origin.inputTypes().contains(type)
                                            ? FIX
                                            : "Nothing was written. Project the types by name."));
        }
        for (String property : type == null ? layer.properties() : List.<String>of()) {
            boolean isSeed = work.seeds().stream()
                    .anyMatch(seed ->
                            property.equals(origin.properties().getOrDefault(seed.toString(), seed.toString())));
            if (origin.inputProperties().contains(property) && !isSeed) {
                throw new PublishRefusedException(
                        "The projection reads the property '%s', so storing it would destroy its input. %s"
                                .formatted(property, FIX));
            }
        }
    }

    static void requireNoInput(GraphOrigin origin, CommunityNodes nodes, ReplaceOptions options) {
        if (Conditions.OWN_LABELS.contains(nodes.label())) {
            throw new PublishRefusedException("The label '%s' is the library's own. %s".formatted(nodes.label(), FIX));
        }
        Collection<String> projected = origin.labels().values();
        if (projected.contains(nodes.label())
                || (projected.contains(Projection.ALL) && options.onlyLabels().isEmpty())) {
            throw new PublishRefusedException(
                    "The projection reads the nodes with the label '%s', so communities would become their own members. Nothing was written. Project the members' labels by name, and give the communities another."
                            .formatted(nodes.label()));
        }
    }

    static void requireNoScopeFilter(Layer layer, ReplaceScope scope) {
        scope.filtered().stream()
                .flatMap(selection -> selection.filters().stream())
                .filter(filter -> !layer.isRelationships() && layer.properties().contains(filter.property()))
                .findAny()
                .ifPresent(filter -> {
                    throw new PublishRefusedException(
                            "The scope filters by the property '%s', which storing would destroy. %s"
                                    .formatted(filter.property(), FIX));
                });
    }

    /** Without their relationships, community nodes would be deleted by their next run. */
    static void requireNoMemberships(List<ResultRecord> records) {
        if (records.size() == 1 && records.get(0).memberType() != null) {
            throw new PublishRefusedException("The relationships '%s' lead to community nodes. %s"
                    .formatted(records.get(0).memberType(), FIX));
        }
    }

    static void requireUnconstrained(List<Constraint> constraints, Layer layer, ReplaceScope scope, Store writer) {
        for (Constraint constraint : constraints) {
            boolean applies = layer.isRelationships()
                    ? !constraint.isOnNodes() && constraint.labelOrType().equals(layer.type())
                    : constraint.isOnNodes()
                            && !Collections.disjoint(constraint.properties(), layer.properties())
                            && !new NodeReads(writer)
                                    .withLabel(scope.nodes(), List.of(constraint.labelOrType()))
                                    .isEmpty();
            if (applies) {
                throw new PublishRefusedException(
                        "'%s' is under the constraint %s, so the application depends on it. %s"
                                .formatted(layer.name(), constraint.name(), FIX));
            }
        }
    }
}
