package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.column.ValueColumn;
import io.github.gdsspring.internal.cypher.Statement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/** A new result in the client's memory, by column. It is whole before anything is written, so that it can be judged. */
final class Result {

    private static final int ROWS_BETWEEN_CHECKS = 16_384;

    /** A column that outgrows its array needs the old one and a larger one at once. */
    private static final double GROWTH = 2.5;

    private final Layer layer;
    private final ClientMemory memory;
    private final int capacity;
    private final LongColumn sources;
    private final LongColumn targets;
    private final List<ValueColumn> columns = new ArrayList<>();

    private long reservedBytes;
    private long deletedRows;
    private long zeroVectors;
    private @Nullable OnServer onServer;

    /** Reserves memory for the rows that are expected, of which there may be none, and for so many numbers in each. */
    Result(Layer layer, ClientMemory memory, long expectedRows, long numbersPerRow) {
        this.layer = layer;
        this.memory = memory;
        this.reservedBytes = expectedRows * (8 * numbersPerRow + (numbersPerRow > 1 ? 32 : 0) + bytesBesideValues());
        memory.reserve(reservedBytes);
        this.capacity = Math.toIntExact(expectedRows);
        this.sources = new LongColumn(capacity);
        this.targets = new LongColumn(layer.isRelationships() ? capacity : 0);
        layer.properties().forEach(property -> columns.add(new ValueColumn(capacity)));
    }

    /** Returns a result whose one value for each of the nodes stays on the server. */
    static Result onServer(Layer layer, ClientMemory memory, NodeSet nodes, OnServer value) {
        Result result = new Result(layer, memory, nodes.size(), 0);
        nodes.forEach(result.sources::add);
        result.onServer = value;
        return result;
    }

    /** Returns a copy with only the rows that start at these nodes. */
    Result at(NodeSet nodes) {
        Result kept = new Result(layer, memory, 0, 0);
        kept.deletedRows = deletedRows;
        IntStream.range(0, size())
                .filter(row -> nodes.contains(sources.get(row)))
                .forEach(row -> kept.add(
                        sources.get(row),
                        layer.isRelationships() ? targets.get(row) : 0,
                        columns.stream().map(column -> column.get(row)).toArray(Value[]::new)));
        return kept;
    }

    /** Adds a row, whose values are the last ones of the array. The target counts only for relationships. */
    void add(long source, long target, Value[] values) {
        sources.add(source);
        if (layer.isRelationships()) {
            targets.add(target);
        }
        for (int i = 0; i < columns.size(); i++) {
            columns.get(i).add(values[values.length - columns.size() + i]);
        }
        if (size() % ROWS_BETWEEN_CHECKS == 0) {
            long bytes = size() * bytesBesideValues()
                    + columns.stream().mapToLong(ValueColumn::bytes).sum();
            long needed = size() > capacity ? (long) (GROWTH * (double) bytes) : bytes;
            memory.reserve(Math.max(0, needed - reservedBytes));
            reservedBytes = Math.max(needed, reservedBytes);
        }
    }

    Layer layer() {
        return layer;
    }

    ClientMemory memory() {
        return memory;
    }

    int size() {
        return sources.size();
    }

    LongColumn sources() {
        return sources;
    }

    LongColumn targets() {
        return targets;
    }

    ValueColumn column(int property) {
        return columns.get(property);
    }

    @Nullable
    OnServer onServer() {
        return onServer;
    }

    /** Returns a row's value of a property, which is null for any beyond the layer's. */
    Value value(int property, int row) {
        return property < columns.size() ? columns.get(property).get(row) : Values.NULL;
    }

    /** Returns a list of the rows' values for each of so many properties. */
    List<Value> values(int properties, int[] rows) {
        return IntStream.range(0, properties)
                .mapToObj(property -> Values.value(
                        IntStream.of(rows).mapToObj(row -> value(property, row)).toArray(Value[]::new)))
                .toList();
    }

    /** Returns the heap that a row's values take on average. */
    long bytesPerRow() {
        return columns.stream().mapToLong(ValueColumn::bytes).sum() / Math.max(1, size());
    }

    /** Returns the rows of node properties that have no value at all. */
    BitSet emptyRows() {
        BitSet empty = (BitSet) columns.get(0).missing().clone();
        columns.forEach(column -> empty.and(column.missing()));
        return empty;
    }

    /** Returns the first property that is a number and no community, or -1. */
    int scoreIndex() {
        return IntStream.range(0, columns.size())
                .filter(i -> !layer.communities().containsKey(layer.properties().get(i)))
                .filter(i -> columns.get(i).holdsNumbers() || size() == 0)
                .findFirst()
                .orElse(-1);
    }

    double meanScore() {
        return scoreIndex() < 0 ? Double.NaN : columns.get(scoreIndex()).mean();
    }

    /** Orders relationships by their start, as most algorithms have already. */
    void sortBySource() {
        if (IntStream.range(1, size()).anyMatch(row -> sources.get(row - 1) > sources.get(row))) {
            it.unimi.dsi.fastutil.Arrays.quickSort(
                    0, size(), (a, b) -> Long.compare(sources.get(a), sources.get(b)), (a, b) -> {
                        sources.swap(a, b);
                        targets.swap(a, b);
                        columns.forEach(column -> column.swap(a, b));
                    });
        }
    }

    void countDeletedRow() {
        deletedRows++;
    }

    long deletedRows() {
        return deletedRows;
    }

    void setZeroVectors(long count) {
        zeroVectors = count;
    }

    long zeroVectors() {
        return zeroVectors;
    }

    /** The nodes of a row, and what comparing it takes: a change for a relationship, and the tables of a matching. */
    private long bytesBesideValues() {
        return (layer.isRelationships() ? 24 : 4) + 24L * layer.communities().size();
    }

    /** A vector that the server gets from an expression of the node {@code n}. */
    record OnServer(Statement expression, long dimension) {}
}
