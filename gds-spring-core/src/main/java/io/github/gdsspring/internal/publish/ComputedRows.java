package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.mapping.RecordShape;
import io.github.gdsspring.internal.store.NodeResolver;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.publish.Computed;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.Type;
import org.neo4j.driver.types.TypeSystem;

/** Reads the nodes and values out of the user's records. */
final class ComputedRows {

    private static final int RESOLVED_AT_ONCE = 20_000;
    private static final TypeSystem TYPES = TypeSystem.getDefault();
    private static final String NO_PROPERTY =
            "is nothing that a property can hold. Give a number, text, boolean or java.time value, or a list of one such kind without nulls; or register a conversion.";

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
                ? new Layer(
                        null,
                        names,
                        onNodes.communities().stream()
                                .collect(Collectors.toMap(name -> name, name -> Layer.Ids.LASTING)))
                : Layer.of(((Computed.Relationships) computed).relationshipType(), names);
        String record = computed.type().getSimpleName();
        if (layer.isRelationships() ? nodes.size() != 2 : (nodes.size() != 1 || names.isEmpty())) {
            throw new InvalidOptionException(record
                    + (layer.isRelationships()
                            ? " must have two NodeRef components: the start, then the end."
                            : " must have one NodeRef component, and at least one other to store."));
        }
        for (String community : layer.communities().keySet()) {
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

    /** Finds the records' nodes in the database. A record whose element id is no longer there is left out and counted. */
    Result resolve(Store store, ClientMemory memory) {
        List<?> rows = computed.rows();
        Result result = new Result(layer, memory, rows.size(), properties.size());
        NodeSet seen = new NodeSet();
        for (int start = 0; start < rows.size(); start += RESOLVED_AT_ONCE) {
            List<?> part = rows.subList(start, Math.min(rows.size(), start + RESOLVED_AT_ONCE));
            Map<NodeRef, Long> ids = NodeResolver.find(
                    store, part.stream().flatMap(row -> nodesOf(row).stream()).collect(Collectors.toSet()));
            for (Object row : part) {
                List<NodeRef> named = nodesOf(row);
                long[] found = idsOf(named, ids, store);
                if (found.length < named.size()) {
                    result.countDeletedRow();
                } else if (!layer.isRelationships() && seen.contains(found[0])) {
                    throw new InvalidValuesException(
                            "The node %s is given values twice. Merge its records into one.".formatted(named.get(0)));
                } else {
                    seen.add(found[0]);
                    result.add(found[0], found[found.length - 1], valuesOf(row, named));
                }
            }
        }
        return result;
    }

    private static long[] idsOf(List<NodeRef> named, Map<NodeRef, Long> ids, Store store) {
        for (NodeRef node : named) {
            if (node instanceof NodeRef.ByProperty && !ids.containsKey(node)) {
                throw NodeResolver.notFound(store, node);
            }
        }
        return named.stream()
                .map(ids::get)
                .filter(Objects::nonNull)
                .mapToLong(Long::longValue)
                .toArray();
    }

    private List<NodeRef> nodesOf(Object row) {
        return nodes.stream()
                .map(component -> {
                    if (component.valueIn(row) instanceof NodeRef node) {
                        return node;
                    }
                    throw new InvalidValuesException(
                            "%s is null in %s, so nothing was stored. Give it a value, or leave the record out."
                                    .formatted(shape.describe(component), row));
                })
                .toList();
    }

    private Value[] valuesOf(Object row, List<NodeRef> named) {
        Value[] values = new Value[properties.size()];
        for (int i = 0; i < values.length; i++) {
            Object given = properties.get(i).valueIn(row);
            Value value = given == null ? Values.NULL : conversions.write(given);
            String fault = value == null ? NO_PROPERTY : faultOf(value);
            if (fault != null) {
                throw new InvalidValuesException("Nothing was stored, since %s of %s %s"
                        .formatted(
                                shape.describe(properties.get(i)),
                                named.stream().map(NodeRef::toString).collect(Collectors.joining(" to ")),
                                fault));
            }
            values[i] = value;
        }
        return values;
    }

    /** The server would store NaN and infinity, and refuse the rest only after other batches have committed. */
    private static @Nullable String faultOf(Value value) {
        boolean isList = TYPES.LIST().isTypeOf(value);
        Type first = null;
        for (Value each : isList ? value.values() : List.of(value)) {
            if (TYPES.FLOAT().isTypeOf(each) && !Double.isFinite(each.asDouble())) {
                return "%s %s, as from a division by zero. Give a finite number, or leave the record out."
                        .formatted(isList ? "holds" : "is", each.asDouble());
            }
            Type type = TYPES.NUMBER().isTypeOf(each) ? TYPES.NUMBER() : each.type();
            first = first == null ? type : first;
            if (TYPES.MAP().isTypeOf(each)
                    || TYPES.LIST().isTypeOf(each)
                    || (isList && each.isNull())
                    || !type.equals(first)) {
                return NO_PROPERTY;
            }
        }
        return null;
    }
}
