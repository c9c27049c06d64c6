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
        boolean incomplete = entry.doc().isEmpty()
                || entry.type().isEmpty() == entry.fields().isEmpty();
        if (incomplete && entry.refused().isEmpty()) {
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

    boolean hasStep() {
        return !entry.noStep() && entry.refused().isEmpty();
    }

    /** Returns its declaration as a parameter of its first type. */
    String parameter() {
        return types.get(0).javaTypes().get(0) + " " + name;
    }

    /** Returns the Javadoc of its step. A doc that is not made of sentences follows "Sets". */
    String stepDoc() {
        String sentences =
                entry.doc() + (bounds.isEmpty() ? "" : (isList() ? " Each" : " It") + " must be " + range() + ".");
        return (entry.doc().endsWith(".") ? sentences : "Sets " + phrase() + ".")
                + (entry.defaultValue().isEmpty() ? "" : " The default is " + entry.defaultValue() + ".")
                + (entry.modes().isEmpty() ? "" : " For " + String.join(" and ", entry.modes()) + " only.")
                + (entry.onlyFor().isEmpty() ? "" : " Only for {@code " + entry.onlyFor() + "}.");
    }

    /** Returns the expression that gives the runtime this option's rules, in a value that came from this factory. */
    String rule(String factory) {
        return entry.onlyFor().isEmpty() || entry.onlyFor().equals(factory)
                ? rule()
                : refusal("it is only for the model's " + entry.onlyFor());
    }

    /** Returns the expression that gives the runtime this option's rules. */
    String rule() {
        if (!entry.refused().isEmpty()) {
            return refusal(entry.refused());
        }
        return "Option." + valueRule() + (isList() ? ".list()" : "") + (entry.tunable() ? ".tunable()" : "")
                + callRule();
    }

    private String refusal(String reason) {
        return "Option.refused(\"" + name + "\", \"" + reason + "\")";
    }

    /** Tells whether it is a list of numbers with a range for each. */
    private boolean isList() {
        return !bounds.isEmpty() && types.get(0).rule().equals("of");
    }

    private String valueRule() {
        String factory = types.isEmpty() ? "of" : types.get(0).rule();
        if (isList()) {
            factory = types.get(0).name().equals("doubles") ? "decimal" : "integer";
        }
        List<String> arguments = new ArrayList<>(List.of('"' + name + '"'));
        if (factory.equals("integer") || factory.equals("decimal")) {
            arguments.add("Range.ANY" + Java.join(bounds, bound -> "." + bound.method + "(" + bound.number + ")", ""));
        }
        fields.forEach(field -> arguments.add(field.rule()));
        return factory + "(" + String.join(", ", arguments) + ")";
    }

    private String callRule() {
        List<Mode> modes = entry.modes().stream().map(Mode::named).toList();
        if (modes.isEmpty()) {
            return entry.sentOnlyIn().isEmpty() ? "" : ".sentOnlyIn(" + Java.literals(entry.sentOnlyIn()) + ")";
        }
        boolean onlyAffectsStoring = modes.equals(List.of(Mode.WRITE)) || modes.equals(List.of(Mode.MUTATE));
        return (onlyAffectsStoring ? ".sentOnlyIn(" : ".onlyIn(") + Java.literals(entry.modes()) + ")";
    }
}
