package io.github.gdsspring.internal.rows;

import java.util.List;
import java.util.stream.IntStream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/**
 * Some rows, by column.
 *
 * @param fields a list of values for each field of the {@link RowQuery}
 */
record Chunk(List<Value> fields, int size) {

    static Chunk ofRecord(Record chunk) {
        return new Chunk(chunk.values(), chunk.get("rows").asInt());
    }

    static Chunk ofRows(List<Record> rows) {
        List<Value> fields = IntStream.range(0, rows.get(0).size() - 1)
                .mapToObj(field ->
                        Values.value(rows.stream().map(row -> row.get(field)).toArray(Value[]::new)))
                .toList();
        return new Chunk(fields, rows.size());
    }

    Value get(int field, int row) {
        return fields.get(field).get(row);
    }
}
