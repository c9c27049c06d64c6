package io.github.gdsspring.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/**
 * The methods of one class that each set an option.
 *
 * @param self the type that they return
 * @param withCollections whether an option that takes varargs takes a collection too
 * @param calendarOnly tells whether LTS lacks an option or a type of option
 */
record StepSource(String self, boolean isFinal, boolean withCollections, Predicate<String> calendarOnly) {

    /** Returns the calls that set each option to the parameter of its name. */
    static String chain(List<Option> options) {
        return Java.join(
                options, option -> "\n            .option(\"" + option.name() + "\", " + option.name() + ")", "");
    }

    static List<String> parameterTags(List<Option> options) {
        return options.stream()
                .map(option -> "@param " + option.name() + " " + option.phrase())
                .toList();
    }

    List<String> of(Option option) {
        String name = option.name();
        String doc = Java.javadoc(option.stepDoc(), parameterTags(option.fields()));
        if (!option.fields().isEmpty()) {
            String entries = Java.join(option.fields(), field -> '"' + field.name() + "\", " + field.name(), ", ");
            String parameters = Java.join(option.fields(), Option::parameter, ", ");
            return List.of(step(doc, option, name, parameters, "Map.of(" + entries + ")"));
        }
        List<String> steps = new ArrayList<>();
        for (OptionType type : option.types()) {
            if (type.javaTypes().isEmpty()) {
                steps.add(step(doc, option, type.name(), "", "true"));
            }
            type.javaTypes().stream()
                    .limit(withCollections ? Long.MAX_VALUE : 1)
                    .forEach(javaType -> steps.add(step(doc, option, type.name(), javaType + " " + name, name)));
        }
        if (option.entry().tunable()) {
            steps.add(tuningStep(option));
        }
        return steps;
    }

    private String tuningStep(Option option) {
        String number = option.types().get(0).javaTypes().get(0);
        return step(
                Java.javadoc("Tunes {@link #" + option.name() + "(" + number + ")}.", List.of()),
                option,
                option.name(),
                number + " from, " + number + " below",
                "TuningRange.of(from, below)");
    }

    private String step(String doc, Option option, String type, String parameters, String value) {
        boolean lacksOnLts = calendarOnly.test(option.name()) || calendarOnly.test(type);
        return Java.method(
                doc + Java.preview(option.entry().tier()) + (lacksOnLts ? "@CalendarOnly\n" : "")
                        + "@CheckReturnValue\npublic " + (isFinal ? "final " : "") + self + " " + option.name() + "("
                        + parameters + ")",
                "option(\"" + option.name() + "\", " + value + ")");
    }
}
