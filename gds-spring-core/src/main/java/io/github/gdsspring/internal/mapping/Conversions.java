package io.github.gdsspring.internal.mapping;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.result.StoredNode;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.Node;
import org.neo4j.driver.types.TypeSystem;
import org.springframework.core.ResolvableType;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.data.neo4j.core.convert.Neo4jConversions;
import org.springframework.util.ClassUtils;

/** Converts values: directly for the types that GDS yields, and by Spring Data Neo4j's conversions otherwise. */
public final class Conversions {

    private static final TypeSystem TYPES = TypeSystem.getDefault();

    private static final Map<Class<?>, Function<Value, Object>> DIRECT = Map.ofEntries(
            Map.entry(String.class, Value::asString),
            Map.entry(Long.class, Value::asLong),
            Map.entry(Integer.class, Value::asInt),
            Map.entry(Double.class, Value::asDouble),
            Map.entry(Boolean.class, Value::asBoolean),
            Map.entry(Object.class, Value::asObject),
            Map.entry(Map.class, Value::asMap),
            Map.entry(float[].class, Conversions::floats),
            Map.entry(double[].class, Conversions::doubles),
            Map.entry(StoredNode.class, value -> storedNode(value.asNode())),
            Map.entry(
                    NodeRef.class,
                    value -> NodeRef.ofElementId(
                            TYPES.NODE().isTypeOf(value) ? value.asNode().elementId() : value.asString())));

    private final Neo4jConversions conversions;
    private final DefaultConversionService service = new DefaultConversionService();

    public Conversions(Neo4jConversions conversions) {
        this.conversions = conversions;
        conversions.registerConvertersIn(service);
    }

    /** Returns the reader of values that are not null. */
    public Function<Value, Object> reader(ResolvableType type) {
        Class<?> target = ClassUtils.resolvePrimitiveIfNecessary(type.toClass());
        Function<Value, Object> direct = DIRECT.get(target);
        if (direct != null) {
            return direct;
        }
        if (target == List.class || target == Set.class || target == Collection.class) {
            Function<Value, Object> element = reader(type.asCollection().getGeneric());
            return value -> {
                List<Object> list = value.asList(each -> element.apply(requirePresent(each)));
                return target == Set.class ? Collections.unmodifiableSet(new LinkedHashSet<>(list)) : list;
            };
        }
        if (target.isRecord() && !service.canConvert(Value.class, target)) {
            return value -> summary(target, value.asMap(each -> each));
        }
        // Spring Data Neo4j keeps floats and decimals as text, while GDS yields numbers.
        boolean numeric = Number.class.isAssignableFrom(target);
        return value -> Objects.requireNonNull(
                service.convert(numeric && TYPES.NUMBER().isTypeOf(value) ? value.asNumber() : value, target));
    }

    /** Maps a summary's values by name. A missing one is zero, since servers differ and an empty graph has none. */
    public <S> S summary(Class<S> type, Map<String, Value> figures) {
        if (type == Columns.class) {
            return type.cast(columns(figures));
        }
        RecordShape shape = RecordShape.of(type);
        @Nullable Object[] arguments = new Object[shape.components().size()];
        for (int i = 0; i < arguments.length; i++) {
            RecordShape.Component component = shape.components().get(i);
            Value value =
                    figures.getOrDefault(Objects.requireNonNullElse(component.path(), component.name()), Values.NULL);
            if (!value.isNull()) {
                arguments[i] = reader(component.type()).apply(value);
            } else if (!component.nullable()) {
                arguments[i] = zero(component.type());
            }
        }
        return type.cast(shape.create(arguments));
    }

    public static Columns columns(Map<String, Value> values) {
        Map<String, Object> present = new LinkedHashMap<>();
        values.forEach((name, value) -> {
            if (!value.isNull()) {
                present.put(name, plain(value));
            }
        });
        return new Columns(Collections.unmodifiableMap(present));
    }

    /** Converts a value computed in Java, or returns null if neither a conversion nor the driver takes its type. */
    public @Nullable Value write(Object value) {
        List<Object> refused = new ArrayList<>(0);
        Object converted = Parameters.convert(value, other -> {
            if (conversions.hasCustomWriteTarget(other.getClass(), Value.class)) {
                return Objects.requireNonNull(service.convert(other, Value.class));
            }
            if (!Parameters.isSendable(other)) {
                refused.add(other);
            }
            return other;
        });
        return refused.isEmpty() ? Values.value(converted) : null;
    }

    public static double[] doubles(Value list) {
        double[] values = new double[list.size()];
        Arrays.setAll(values, index -> list.get(index).asDouble());
        return values;
    }

    private static float[] floats(Value list) {
        float[] values = new float[list.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) list.get(i).asDouble();
        }
        return values;
    }

    private static Object plain(Value value) {
        if (TYPES.NODE().isTypeOf(value)) {
            return storedNode(value.asNode());
        }
        return TYPES.LIST().isTypeOf(value) ? value.asList(Conversions::plain) : value.asObject();
    }

    public static StoredNode storedNode(Node node) {
        return new StoredNode(
                node.elementId(),
                StreamSupport.stream(node.labels().spliterator(), false).collect(Collectors.toUnmodifiableSet()),
                node.asMap());
    }

    private static Value requirePresent(Value element) {
        if (element.isNull()) {
            throw new IllegalArgumentException("the list has a null in it");
        }
        return element;
    }

    private Object zero(ResolvableType type) {
        Class<?> target = type.toClass();
        if (target.isRecord()) {
            return summary(target, Map.of());
        }
        if (target.isArray()) {
            return Array.newInstance(target.componentType(), 0);
        }
        if (target.isPrimitive()) {
            return Array.get(Array.newInstance(target, 1), 0);
        }
        Object empty = target == String.class ? "" : target == Map.class ? Map.of() : List.of();
        return reader(type).apply(Values.value(empty));
    }
}
