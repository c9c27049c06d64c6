package io.github.gdsspring.samples.support;

import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A delimited text file, read as people save them. Every fault is a {@link SampleException} with the file and line.
 *
 * <pre>{@code
 * List<Payment> payments = Table.read(file, "source", "amount|rating")
 *         .map(row -> new Payment(row.text("source"), row.number("amount|rating"), row.optionalTime("time")));
 * }</pre>
 *
 * <p>A column may have several names, of which the first that the file has is used. Case, spaces and punctuation in
 * the header do not matter.
 */
public final class Table {

    private final DelimitedFile file;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Map<String, Numbers> numbers = new HashMap<>();
    private final Map<String, Times> times = new HashMap<>();

    private Table(DelimitedFile file) {
        this.file = file;
    }

    /** Reads a file that has at least these columns. One whose name ends in {@code .gz} is unpacked. */
    public static Table read(Path path, String... columns) {
        return new Table(DelimitedFile.read(path, List.of(columns)));
    }

    public boolean has(String column) {
        return index(column) >= 0;
    }

    /** Converts every row that is not blank, in the file's order. */
    public <T> List<T> map(Function<Row, T> mapper) {
        List<T> result = new ArrayList<>(file.lines().size());
        file.lines().forEach(line -> result.add(mapper.apply(new Row(line))));
        return result;
    }

    private int index(String column) {
        return indexes.computeIfAbsent(column, names -> {
            List<String> header = file.header();
            int index = DelimitedFile.indexOf(header, names);
            if (index >= 0 && header.lastIndexOf(header.get(index)) != index) {
                throw new SampleException("%s, line %d: two columns are named '%s'. Rename or remove one."
                        .formatted(file.path(), file.headerLine(), header.get(index)));
            }
            return index;
        });
    }

    private List<String> distinctValues(String column) {
        int index = index(column);
        return file.lines().stream()
                .map(line -> line.cell(index))
                .filter(value -> !value.isEmpty())
                .distinct()
                .toList();
    }

    /** One row. The methods that are not optional refuse an empty cell. */
    public final class Row {

        private final DelimitedFile.Line line;

        private Row(DelimitedFile.Line line) {
            this.line = line;
        }

        /** Returns a cell as it is written, but for surrounding spaces, so 007 is not 7. */
        public String text(String column) {
            String value = optionalText(column);
            if (value == null) {
                throw error(nameOf(column) + " is empty. Fill it in or remove the row.");
            }
            return value;
        }

        /** Returns null if the cell is empty or the file has no such column. */
        public @Nullable String optionalText(String column) {
            String value = line.cell(index(column));
            return value.isEmpty() ? null : value;
        }

        public double number(String column) {
            Numbers format =
                    numbers.computeIfAbsent(column, name -> new Numbers(distinctValues(name), file.delimiter() == ','));
            return convert(column, format::parse);
        }

        /** Returns a date, a date and time, or epoch seconds, in UTC. One without a zone is taken to be in UTC. */
        public OffsetDateTime time(String column) {
            return convert(column, times.computeIfAbsent(column, name -> new Times(distinctValues(name)))::parse);
        }

        /** Returns null if the cell is empty or the file has no such column. */
        public @Nullable OffsetDateTime optionalTime(String column) {
            return optionalText(column) == null ? null : time(column);
        }

        /** Returns an exception, for the caller to throw, that names this row. */
        public SampleException error(String cause) {
            return new SampleException("%s, line %d: %s".formatted(file.path(), line.number(), cause));
        }

        private <T> T convert(String column, Function<String, T> parser) {
            String value = text(column);
            try {
                return parser.apply(value);
            } catch (IllegalArgumentException unreadable) {
                throw error("%s '%s' %s".formatted(nameOf(column), value, unreadable.getMessage()));
            }
        }

        private String nameOf(String column) {
            return Arrays.stream(column.split("\\|"))
                    .filter(Table.this::has)
                    .findFirst()
                    .orElse(column);
        }
    }
}
