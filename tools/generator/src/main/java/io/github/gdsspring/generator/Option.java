package io.github.gdsspring.generator;

import io.github.gdsspring.generator.SpecFile.OptionEntry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An option, which takes either one of its types or a value for each of its fields. */
record Option(String name, OptionEntry entry, List<OptionType> types, List<Bound> bounds, List<Option> fields) {

    /** One end of a range, such as {@code >= 0}. */
    record Bound(String method, String words, String number) {

        private static final Pattern SYNTAX = Pattern.compile("([<>]=?) ?(-?[0-9.]+)");

        static Bound parse(String text) {
            Matcher bound = SYNTAX.matcher(text);
            if (!bound.matches()) {
                throw new IllegalArgumentException("the range '" + text + "' is not like '>= 0, < 1'");
            }
            return switch (bound.group(1)) {
                case ">=" -> new Bound("atLeast", "at least", bound.group(2));
                case ">" -> new Bound("above", "above", bound.group(2));
                case "<=" -> new Bound("atMost", "at most", bound.group(2));
                default -> new Bound("below", "below", bound.group(2));
            };
        }
    }

    static Option of(String name, OptionEntry entry, Map<String, ?> enums) {
        if (entry.doc().isEmpty() || entry.type().isEmpty() == entry.fields().isEmpty()) {
            throw new IllegalArgumentException("option '" + name + "' needs a doc, and either a type or fields");
        }
        return new Option(
                name,
                entry,
                split(entry.type(), "\\|").stream()
                        .map(type -> OptionType.named(type, enums))
                        .toList(),
                split(entry.range(), ",").stream().map(Bound::parse).toList(),
                entry.fields().entrySet().stream()
                        .map(field -> of(field.getKey(), field.getValue(), enums))
                        .toList());
    }

    private static List<String> split(String text, String separator) {
        return Arrays.stream(text.split(separator, -1))
                .map(String::strip)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    String range() {
        return bounds.stream().map(bound -> bound.words + " " + bound.number).collect(Collectors.joining(" and "));
    }

    /** Returns the doc as a phrase, with the range. */
    String phrase() {
        return entry.doc() + (bounds.isEmpty() ? "" : ": " + range());
    }

    /** Returns the expression that gives the runtime this option's rules. */
    String rule() {
        String factory = types.isEmpty() ? "of" : types.get(0).rule();
        List<String> arguments = new ArrayList<>(List.of('"' + name + '"'));
        if (factory.equals("integer") || factory.equals("decimal")) {
            arguments.add("Range.ANY" + Java.join(bounds, bound -> "." + bound.method + "(" + bound.number + ")", ""));
        }
        fields.forEach(field -> arguments.add(field.rule()));
        String modes =
                Java.join(entry.modes(), mode -> "Mode." + Mode.named(mode).name(), ", ");
        return "Option." + factory + "(" + String.join(", ", arguments) + ")"
                + (modes.isEmpty() ? "" : ".onlyIn(" + modes + ")");
    }
}
