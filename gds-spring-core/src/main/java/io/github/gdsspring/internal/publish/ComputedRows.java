package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.mapping.RecordShape;
import io.github.gdsspring.publish.Computed;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads the nodes and values out of the user's records. */
final class ComputedRows {

    private final Computed computed;
    private final Conversions conversions;
    private final RecordShape shape;
    private final List<RecordShape.Component> nodes;
    private final List<RecordShape.Component> properties;
    private final Layer layer;

    ComputedRows(Computed computed, Conversions conversions) {
        this.computed = computed;
        this.conversions = conversions;
        this.shape = RecordShape.of(computed.type());
        Predicate<RecordShape.Component> isNode =
                component -> NodeRef.class.isAssignableFrom(component.type().toClass());
        this.nodes = shape.components().stream().filter(isNode).toList();
        this.properties = shape.components().stream().filter(isNode.negate()).toList();
        List<String> names =
                properties.stream().map(RecordShape.Component::name).toList();
        this.layer = computed instanceof Computed.Nodes onNodes
                ? new Layer(null, names, onNodes.communities())
                : new Layer(((Computed.Relationships) computed).relationshipType(), names, Set.of());
        String record = computed.type().getSimpleName();
        if (layer.isRelationships() ? nodes.size() != 2 : (nodes.size() != 1 || names.isEmpty())) {
            throw new InvalidOptionException(record
                    + (layer.isRelationships()
                            ? " must have two NodeRef components: the start, then the end."
                            : " must have one NodeRef component, and at least one other to store."));
        }
        for (String community : layer.communities()) {
            if (!names.contains(community)) {
                throw Spelling.unknown(
                        "%s has no component '%s'.".formatted(record, community),
                        community,
                        names,
                        "Correct the name in community(...).");
            }
        }
    }

    Layer layer() {
        return layer;
    }

    List<?> rows() {
        return computed.rows();
    }

    List<NodeRef> nodesOf(Object row) {
        return nodes.stream()
                .map(component ->
                        component.valueIn(row) instanceof NodeRef node ? node : refuse(component, "null", row))
                .toList();
    }

    @Nullable
    Object[] valuesOf(Object row) {
        @Nullable Object[] values = new Object[properties.size()];
        for (int i = 0; i < values.length; i++) {
            RecordShape.Component component = properties.get(i);
            Object value = component.valueIn(row);
            values[i] = value == null ? null : Entry.compact(conversions.write(value));
            // A relationship that lacked a property could not be told from business data on the next run.
            if (values[i] instanceof Double number ? number.isNaN() : (value == null && layer.isRelationships())) {
                refuse(component, String.valueOf(value), row);
            }
        }
        return values;
    }

    private NodeRef refuse(RecordShape.Component component, String what, Object row) {
        throw new InvalidValuesException(
                "%s is %s in %s, so nothing was stored. Give it a value, or leave the record out."
                        .formatted(shape.describe(component), what, row));
    }
}
