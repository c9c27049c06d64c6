package io.github.gdsspring.internal.mapping;

import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.result.Columns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/** Makes records from the values of their sources. It is strict: a null needs {@code @Nullable}. */
public final class RowMapper<T> {

    private final Class<T> type;
    private final RecordShape shape;
    private final List<Source> sources;
    private final List<Function<Value, Object>> readers;
    private final UnaryOperator<Columns> replaceIds;

    /** See {@link Source#of} for the columns. */
    public RowMapper(
            Class<T> type,
            List<String> columns,
            List<String> nodeColumns,
            List<String> rowNodes,
            Conversions conversions) {
        this.type = type;
        this.shape = RecordShape.of(type);
        this.replaceIds = UnaryOperator.identity();
        if (type == Columns.class) {
            this.sources = columns.stream()
                    .map(column ->
                            new Source(column, nodeColumns.contains(column) ? Source.Part.NODE : Source.Part.VALUE, ""))
                    .toList();
            this.readers = List.of();
        } else {
            this.sources = shape.components().stream()
                    .map(component -> Source.of(shape, component, columns, nodeColumns, rowNodes))
                    .toList();
            this.readers = shape.components().stream()
                    .map(component -> conversions.reader(component.type()))
                    .toList();
        }
    }

    private RowMapper(RowMapper<T> stored, List<String> nodeColumns, KeyReaders keys) {
        this.type = stored.type;
        this.shape = stored.shape;
        this.replaceIds = row -> keys.withNodes(row, nodeColumns);
        this.sources = stored.sources.stream()
                .map(source -> Source.value(source.column()))
                .toList();
        this.readers = IntStream.range(0, stored.readers.size())
                .mapToObj(
                        index -> nodeColumns.contains(stored.sources.get(index).column())
                                ? keys.reader(stored.shape.components().get(index))
                                : stored.readers.get(index))
                .toList();
    }

    /** Returns a mapper for nodes that are not in the database: it reads only their numbers, and gives their keys. */
    public RowMapper<T> withKeys(List<String> nodeColumns, LongFunction<Object> keys) {
        KeyReaders.requireOneNameEach(type, sources);
        return new RowMapper<>(this, nodeColumns, new KeyReaders(keys));
    }

    public List<Source> sources() {
        return sources;
    }

    /**
     * Maps one row.
     *
     * @param values the value of each source
     * @param origin says, for an error, which node a source was read from
     */
    public T map(Value[] values, Function<Source, String> origin) {
        if (type == Columns.class) {
            Map<String, Value> byName = new LinkedHashMap<>();
            for (int i = 0; i < values.length; i++) {
                byName.put(sources.get(i).column(), values[i]);
            }
            return type.cast(replaceIds.apply(Conversions.columns(byName)));
        }
        @Nullable Object[] arguments = new Object[values.length];
        for (int i = 0; i < values.length; i++) {
            arguments[i] = read(i, values[i], origin);
        }
        return type.cast(shape.create(arguments));
    }

    private @Nullable Object read(int index, Value value, Function<Source, String> origin) {
        if (value.isNull()) {
            RecordShape.Component component = shape.components().get(index);
            if (component.nullable()) {
                return null;
            }
            Source source = sources.get(index);
            throw new RowMappingException("%s cannot be null, but %s%s is. Correct its name, or mark it @Nullable."
                    .formatted(shape.describe(component), source, origin.apply(source)));
        }
        try {
            return readers.get(index).apply(value);
        } catch (RuntimeException failure) {
            RecordShape.Component component = shape.components().get(index);
            Source source = sources.get(index);
            throw new RowMappingException(
                    "%s has the type %s, which cannot hold %s%s: %s. Change the component's type, or register a conversion."
                            .formatted(
                                    shape.describe(component),
                                    component.type(),
                                    source,
                                    origin.apply(source),
                                    failure.getMessage()),
                    failure);
        }
    }
}
