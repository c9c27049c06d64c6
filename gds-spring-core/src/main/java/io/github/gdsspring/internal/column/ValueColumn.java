package io.github.gdsspring.internal.column;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.Type;
import org.neo4j.driver.types.TypeSystem;

/**
 * The values of one property, row by row. Floats, integers and short integer lists of one length are kept as primitives.
 * Anything else, or a mixture, is kept as objects.
 */
public final class ValueColumn {

    private static final TypeSystem TYPES = TypeSystem.getDefault();
    private static final int MOST_LEVELS = 32;

    private final int capacity;
    private final BitSet missing = new BitSet();
    private final DoubleArrayList floats = new DoubleArrayList();
    private final List<LongColumn> levels = new ArrayList<>();
    private final List<Object> objects = new ArrayList<>();

    private Form form = Form.EMPTY;
    private int size;
    private long objectBytes;

    public ValueColumn(int capacity) {
        this.capacity = capacity;
    }

    public void add(Value value) {
        if (value.isNull()) {
            missing.set(size);
        } else if (form == Form.EMPTY) {
            begin(value);
        } else if (!fits(value)) {
            List<Value> earlier = IntStream.range(0, size).mapToObj(this::get).toList();
            floats.clear();
            floats.trim();
            levels.clear();
            form = Form.OBJECTS;
            earlier.forEach(this::append);
        }
        append(value);
        size++;
    }

    public Value get(int row) {
        if (missing.get(row)) {
            return Values.NULL;
        }
        return switch (form) {
            case FLOATS -> Values.value(floats.getDouble(row));
            case INTEGERS -> Values.value(levels.get(0).get(row));
            case INTEGER_LISTS ->
                Values.value(levels.stream().mapToLong(level -> level.get(row)).toArray());
            case OBJECTS, EMPTY -> Values.value(objects.get(row));
        };
    }

    /** Returns the rows without a value. The caller does not change it. */
    public BitSet missing() {
        return missing;
    }

    public long count() {
        return (long) size - missing.cardinality();
    }

    /** Returns the mean of the values that are numbers, or NaN. */
    public double mean() {
        DoubleSummaryStatistics numbers = new DoubleSummaryStatistics();
        for (int row = missing.nextClearBit(0); row < size; row = missing.nextClearBit(row + 1)) {
            if (form == Form.FLOATS) {
                numbers.accept(floats.getDouble(row));
            } else if (form == Form.INTEGERS) {
                numbers.accept((double) levels.get(0).get(row));
            } else if (form == Form.OBJECTS
                    && objects.get(row) instanceof Value value
                    && TYPES.NUMBER().isTypeOf(value)) {
                numbers.accept(value.asNumber().doubleValue());
            }
        }
        return numbers.getCount() == 0 ? Double.NaN : numbers.getAverage();
    }

    public boolean holdsNumbers() {
        return form == Form.FLOATS || form == Form.INTEGERS || (form == Form.OBJECTS && !Double.isNaN(mean()));
    }

    public boolean holdsLevels() {
        return form == Form.INTEGER_LISTS;
    }

    /**
     * Returns the values as community ids, with a column for each level, which the caller may change. Values that are not
     * integers are first numbered.
     */
    public List<LongColumn> asIds() {
        if (levels.isEmpty()) {
            Map<Value, Long> numbers = new HashMap<>();
            LongColumn ids = new LongColumn(size);
            IntStream.range(0, size)
                    .forEach(row -> ids.add(numbers.computeIfAbsent(get(row), value -> (long) numbers.size())));
            levels.add(ids);
            form = Form.INTEGERS;
        }
        return levels;
    }

    public void swap(int one, int other) {
        boolean wasMissing = missing.get(one);
        missing.set(one, missing.get(other));
        missing.set(other, wasMissing);
        switch (form) {
            case FLOATS -> floats.set(one, floats.set(other, floats.getDouble(one)));
            case OBJECTS -> Collections.swap(objects, one, other);
            default -> levels.forEach(level -> level.swap(one, other));
        }
    }

    /** Estimates the heap that the values take. */
    public long bytes() {
        return 8L * floats.size() + 4L * levels.size() * size + objectBytes;
    }

    private void begin(Value first) {
        if (TYPES.FLOAT().isTypeOf(first)) {
            form = Form.FLOATS;
            floats.ensureCapacity(capacity);
        } else if (TYPES.INTEGER().isTypeOf(first)) {
            form = Form.INTEGERS;
            levels.add(new LongColumn(capacity));
        } else if (isListOf(TYPES.INTEGER(), first) && first.size() <= MOST_LEVELS) {
            form = Form.INTEGER_LISTS;
            first.values().forEach(level -> levels.add(new LongColumn(capacity)));
        } else {
            form = Form.OBJECTS;
        }
        IntStream.range(0, size).forEach(row -> append(Values.NULL));
    }

    private boolean fits(Value value) {
        return switch (form) {
            case FLOATS -> TYPES.FLOAT().isTypeOf(value);
            case INTEGERS -> TYPES.INTEGER().isTypeOf(value);
            case INTEGER_LISTS -> isListOf(TYPES.INTEGER(), value) && value.size() == levels.size();
            case OBJECTS, EMPTY -> true;
        };
    }

    private void append(Value value) {
        switch (form) {
            case FLOATS -> floats.add(value.asDouble(0));
            case INTEGERS -> levels.get(0).add(value.asLong(0));
            case INTEGER_LISTS -> {
                for (int level = 0; level < levels.size(); level++) {
                    levels.get(level).add(value.isNull() ? 0 : value.get(level).asLong());
                }
            }
            case OBJECTS -> objects.add(compact(value));
            default -> {}
        }
    }

    private Object compact(Value value) {
        objectBytes += 32 + (TYPES.LIST().isTypeOf(value) ? 8L * value.size() : 0);
        if (isListOf(TYPES.FLOAT(), value)) {
            return IntStream.range(0, value.size())
                    .mapToDouble(i -> value.get(i).asDouble())
                    .toArray();
        }
        return isListOf(TYPES.INTEGER(), value)
                ? IntStream.range(0, value.size())
                        .mapToLong(i -> value.get(i).asLong())
                        .toArray()
                : value;
    }

    private static boolean isListOf(Type element, Value value) {
        return TYPES.LIST().isTypeOf(value)
                && !value.isEmpty()
                && IntStream.range(0, value.size()).allMatch(i -> element.isTypeOf(value.get(i)));
    }

    private enum Form {
        EMPTY,
        FLOATS,
        INTEGERS,
        INTEGER_LISTS,
        OBJECTS
    }
}
