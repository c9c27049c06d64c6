package io.github.gdsspring.internal.mapping;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.TypeSystem;

/** Maps the records of the user's own queries, by the same rules as an algorithm's rows. */
public final class ClientMapper<T> implements BiFunction<TypeSystem, Record, T> {

    private final Class<T> type;
    private final Conversions conversions;
    private final Map<List<List<String>>, RowMapper<T>> byColumns = new ConcurrentHashMap<>();

    public ClientMapper(Class<T> type, Conversions conversions) {
        this.type = type;
        this.conversions = conversions;
    }

    @Override
    public T apply(TypeSystem types, Record record) {
        List<String> rowNodes = columnsWhere(record, types.NODE()::isTypeOf);
        // A null, an empty list or a map may stand where other rows have nodes.
        List<String> nodeColumns = columnsWhere(
                record,
                value -> value.isNull()
                        || types.MAP().isTypeOf(value)
                        || (types.LIST().isTypeOf(value)
                                && (value.isEmpty() || types.MAP().isTypeOf(value.get(0)))));
        RowMapper<T> mapper = byColumns.computeIfAbsent(
                List.of(record.keys(), nodeColumns, rowNodes),
                key -> new RowMapper<>(type, record.keys(), nodeColumns, rowNodes, conversions));
        Value[] values = mapper.sources().stream()
                .map(source -> read(types, record.get(source.column()), source))
                .toArray(Value[]::new);
        return mapper.map(
                values,
                source -> rowNodes.contains(source.column())
                        ? " of node " + record.get(source.column()).asNode().elementId()
                        : "");
    }

    private static Value read(TypeSystem types, Value column, Source source) {
        if (source.part() != Source.Part.PROPERTY || column.isNull()) {
            return column;
        }
        return types.LIST().isTypeOf(column)
                ? Values.value(column.asList(node -> node.get(source.property())))
                : column.get(source.property());
    }

    private static List<String> columnsWhere(Record record, Predicate<Value> test) {
        return record.keys().stream().filter(key -> test.test(record.get(key))).toList();
    }
}
