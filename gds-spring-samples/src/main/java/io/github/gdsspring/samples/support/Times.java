package io.github.gdsspring.samples.support;

import java.math.BigDecimal;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the times of one column, whose other values settle whether 01/02/2024 is in January or in February. */
final class Times {

    private static final Pattern EPOCH = Pattern.compile("-?\\d{1,13}([.,]\\d+)?");
    private static final Pattern COMPACT_DATE = Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])[0-3]\\d");
    private static final Pattern SPREADSHEET_DAY = Pattern.compile("[34]\\d{4}([.,]\\d+)?");
    private static final BigDecimal LEAST_MILLIS = new BigDecimal("1e11");

    private static final List<DateTimeFormatter> UNAMBIGUOUS = formats(
            "uuuu-M-d",
            "uuuu/M/d",
            "uuuu.M.d",
            "uuuuMMdd",
            "d.M.y",
            "[EEEE, ][EEE, ]d MMM y",
            "[EEEE, ][EEE, ]d MMMM y",
            "d-MMM-y",
            "[EEEE, ][EEE, ]MMM d[,] y",
            "[EEEE, ][EEE, ]MMMM d[,] y");
    private static final List<DateTimeFormatter> DAY_FIRST = formats("d/M/y", "d-M-y");
    private static final List<DateTimeFormatter> MONTH_FIRST = formats("M/d/y", "M-d-y");

    private final Map<String, OffsetDateTime> known = new HashMap<>();
    private final boolean hasDayFirst;
    private final boolean hasMonthFirst;
    private final boolean compactDates;
    private final boolean spreadsheetDays;

    Times(List<String> column) {
        this.hasDayFirst = column.stream().anyMatch(value -> fitsOnly(DAY_FIRST, MONTH_FIRST, value));
        this.hasMonthFirst = column.stream().anyMatch(value -> fitsOnly(MONTH_FIRST, DAY_FIRST, value));
        List<String> numeric = column.stream().filter(EPOCH.asMatchPredicate()).toList();
        this.compactDates = numeric.stream().allMatch(COMPACT_DATE.asMatchPredicate());
        this.spreadsheetDays = numeric.stream().allMatch(SPREADSHEET_DAY.asMatchPredicate());
    }

    OffsetDateTime parse(String text) {
        return known.computeIfAbsent(
                text, value -> EPOCH.matcher(value).matches() && !compactDates ? epoch(value) : date(value));
    }

    private OffsetDateTime epoch(String value) {
        if (spreadsheetDays) {
            throw new IllegalArgumentException(
                    "could be epoch seconds or a spreadsheet's day number. Write it like 2024-02-01.");
        }
        BigDecimal number = new BigDecimal(value.replace(',', '.'));
        // As seconds, such a number would be past the year 5000.
        BigDecimal seconds = number.abs().compareTo(LEAST_MILLIS) < 0 ? number : number.movePointLeft(3);
        long nanos = seconds.remainder(BigDecimal.ONE).movePointRight(9).longValue();
        return Instant.ofEpochSecond(seconds.longValue(), nanos).atOffset(ZoneOffset.UTC);
    }

    private OffsetDateTime date(String value) {
        Optional<OffsetDateTime> dayFirst = read(DAY_FIRST, value);
        Optional<OffsetDateTime> monthFirst = read(MONTH_FIRST, value);
        if (dayFirst.isPresent() && monthFirst.isPresent() && !dayFirst.equals(monthFirst)) {
            if (hasDayFirst == hasMonthFirst) {
                throw new IllegalArgumentException("could mean %s or %s. Write the column's dates as year-month-day."
                        .formatted(
                                dayFirst.get().toLocalDate(), monthFirst.get().toLocalDate()));
            }
            return hasDayFirst ? dayFirst.get() : monthFirst.get();
        }
        return dayFirst.or(() -> monthFirst)
                .or(() -> read(UNAMBIGUOUS, value))
                .orElseThrow(() -> new IllegalArgumentException(
                        "is not a date. Write it like 2024-02-01 or 2024-02-01T13:30:00Z, or as epoch seconds."));
    }

    private static boolean fitsOnly(List<DateTimeFormatter> these, List<DateTimeFormatter> those, String value) {
        return read(these, value).isPresent() && read(those, value).isEmpty();
    }

    private static Optional<OffsetDateTime> read(List<DateTimeFormatter> formats, String text) {
        String value = text.replace('\u00A0', ' ').replace('\u202F', ' ');
        return formats.stream().flatMap(format -> read(format, value).stream()).findFirst();
    }

    private static Optional<OffsetDateTime> read(DateTimeFormatter format, String value) {
        ParsePosition position = new ParsePosition(0);
        if (format.parseUnresolved(value, position) == null || position.getIndex() < value.length()) {
            return Optional.empty();
        }
        try {
            TemporalAccessor parsed = format.parse(value);
            LocalTime time = Objects.requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
            ZoneOffset offset = Objects.requireNonNullElse(parsed.query(TemporalQueries.offset()), ZoneOffset.UTC);
            return Optional.of(
                    OffsetDateTime.of(LocalDate.from(parsed), time, offset).withOffsetSameInstant(ZoneOffset.UTC));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    private static List<DateTimeFormatter> formats(String... dates) {
        return Stream.of(dates)
                .flatMap(date -> Stream.of(format(date, "H", ""), format(date, "h", "[ ]a")))
                .toList();
    }

    /** A date that ends in {@code y} takes a year of four digits, or of two from 1970 on. */
    private static DateTimeFormatter format(String date, String hour, String halfOfDay) {
        var builder = new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(date.replace("y", ""));
        if (date.endsWith("y")) {
            builder.appendPattern("[uuuu]")
                    .optionalStart()
                    .appendValueReduced(ChronoField.YEAR, 2, 2, 1970)
                    .optionalEnd();
        }
        return builder.appendPattern("[['T'][,][ ]" + hour + ":mm[:ss")
                .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
                .optionalEnd()
                .appendPattern(halfOfDay + "[ ]['UTC']['GMT'][XXX][X]]")
                .toFormatter(Locale.ENGLISH)
                .withResolverStyle(ResolverStyle.STRICT);
    }
}
