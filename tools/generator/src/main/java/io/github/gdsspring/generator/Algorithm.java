package io.github.gdsspring.generator;

import io.github.gdsspring.generator.SpecFile.AlgorithmEntry;
import java.util.List;
import java.util.Map;

/** An algorithm with its groups, columns and shared results filled in. */
record Algorithm(String name, String family, AlgorithmEntry entry, Map<String, Option> options, List<Result> results) {

    Algorithm {
        if (entry.doc().isEmpty() || results.isEmpty()) {
            throw new IllegalArgumentException("it needs a doc and at least one mode");
        }
        for (Result result : results) {
            if (result.columns().isEmpty()) {
                throw new IllegalArgumentException("its " + result.mode() + " mode has no columns");
            }
        }
    }

    String className() {
        return entry.className().isEmpty() ? Java.capitalize(name) : entry.className();
    }

    String procedure() {
        return entry.procedure().isEmpty() ? "gds." + name : entry.procedure();
    }

    String doc() {
        return entry.doc();
    }

    List<Option> required() {
        return entry.required().stream()
                .map(option -> Spec.find(options, option, "option"))
                .toList();
    }

    List<Option> optional() {
        return options.values().stream()
                .filter(option -> !entry.required().contains(option.name()))
                .toList();
    }

    /** Returns whether LTS lacks this mode, option, option type or column of an algorithm that it has. */
    boolean calendarOnly(String part) {
        return entry.calendarOnly().contains(part);
    }

    boolean calendarOnly() {
        return entry.calendarOnly().contains("all");
    }

    /** Returns the annotations of the class and its factories, a line each. */
    String annotations() {
        return Java.preview(entry.tier()) + (calendarOnly() ? "@CalendarOnly\n" : "");
    }
}
