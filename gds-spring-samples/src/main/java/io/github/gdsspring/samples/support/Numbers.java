package io.github.gdsspring.samples.support;

import java.util.List;
import java.util.regex.Pattern;

/** Reads the numbers of one column, whose other values settle whether 1.234 is about one or about a thousand. */
final class Numbers {

    private static final Pattern WITH_POINT = grammar("\\.", ",");
    private static final Pattern WITH_COMMA = grammar(",", "\\.");
    private static final Pattern CURRENCY = Pattern.compile("\\h*\\p{Sc}\\h*");
    private static final Pattern ACCOUNTING_MINUS = Pattern.compile("^\\((.+)\\)$|^(.+)-$");
    private static final Pattern GROUPING = Pattern.compile("[\\h'\u2019]");

    private final boolean hasDecimalPoints;
    private final boolean hasDecimalCommas;
    private final boolean commaDelimited;

    Numbers(List<String> column, boolean commaDelimited) {
        List<String> values = column.stream().map(Numbers::plain).toList();
        this.hasDecimalPoints = values.stream().anyMatch(value -> fits(WITH_POINT, value) && !fits(WITH_COMMA, value));
        this.hasDecimalCommas = values.stream().anyMatch(value -> fits(WITH_COMMA, value) && !fits(WITH_POINT, value));
        this.commaDelimited = commaDelimited;
    }

    double parse(String text) {
        String value = plain(text);
        boolean point = fits(WITH_POINT, value);
        boolean comma = fits(WITH_COMMA, value);
        if (!point && !comma) {
            throw new IllegalArgumentException("is not a number. Write it like 1234.5.");
        }
        String digits = GROUPING.matcher(value).replaceAll("");
        String byPoint = digits.replace(",", "");
        String byComma = digits.replace(".", "").replace(',', '.');
        if (point && comma && !byPoint.equals(byComma)) {
            point = meansDecimalPoint(value, byPoint, byComma);
        }
        double number = Double.parseDouble(point ? byPoint : byComma);
        if (Double.isInfinite(number)) {
            throw new IllegalArgumentException("is too large.");
        }
        return number;
    }

    private boolean meansDecimalPoint(String value, String byPoint, String byComma) {
        if (hasDecimalPoints != hasDecimalCommas) {
            return hasDecimalPoints;
        }
        // Programs that write decimal commas do not also put commas between values.
        if (commaDelimited && !hasDecimalCommas && value.contains(".")) {
            return true;
        }
        throw new IllegalArgumentException(
                "could mean %s or %s. Write it without a thousands separator, or with a fourth decimal."
                        .formatted(byPoint, byComma));
    }

    private static String plain(String text) {
        String unsigned = CURRENCY.matcher(text).replaceAll("").replace('\u2212', '-');
        return ACCOUNTING_MINUS.matcher(unsigned).replaceAll("-$1$2");
    }

    private static boolean fits(Pattern grammar, String value) {
        return grammar.matcher(value).matches();
    }

    private static Pattern grammar(String decimal, String thousands) {
        String whole = "(\\d+|[1-9]\\d{0,2}([" + thousands + "\\h'\u2019]\\d{3})+)";
        return Pattern.compile("[-+]?(" + whole + "(" + decimal + "\\d+)?|" + decimal + "\\d+)([eE][-+]?\\d+)?");
    }
}
