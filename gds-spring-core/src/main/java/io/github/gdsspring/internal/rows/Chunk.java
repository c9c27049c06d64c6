package io.github.gdsspring.internal.rows;

import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/**
 * Some rows, by column, in the layout of {@link RowQuery}.
 *
 * @param fields a list of values for each field
 * @param gone the positions of the rows that have a deleted node
 */
record Chunk(List<Value> fields, int size, BitSet gone) {

    static Chunk ofRecord(Record chunk) {
        BitSet gone = new BitSet();
        chunk.get("gone").values().forEach(position -> gone.set(position.asInt()));
        return new Chunk(chunk.values(), chunk.get("rows").asInt(), gone);
    }

    static Chunk ofRows(List<Record> rows) {
        int last = rows.get(0).size() - 1;
        BitSet gone = new BitSet();
        for (int row = 0; row < rows.size(); row++) {
            gone.set(row, rows.get(row).get(last).asBoolean());
        }
        List<Value> fields = IntStream.range(0, last)
                .mapToObj(field ->
                        Values.value(rows.stream().map(row -> row.get(field)).toArray(Value[]::new)))
                .toList();
        return new Chunk(fields, rows.size(), gone);
    }

    Value get(int field, int row) {
        return fields.get(field).get(row);
    }
}
