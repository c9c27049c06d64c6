package io.github.gdsspring.generator;

import io.github.gdsspring.generator.SpecFile.ClassEntry;
import io.github.gdsspring.generator.SpecFile.FactoryEntry;
import java.util.List;
import java.util.Map;

/**
 * A pipeline, candidate, prediction or sampler, or an abstract class that several of them extend.
 *
 * @param subclasses the classes of the spec that extend it
 * @param ownOptions the options whose steps it declares
 * @param options those, and the ones that it inherits
 * @param results the modes of a prediction
 */
record OptionClass(
        String name,
        Section section,
        ClassEntry entry,
        List<String> subclasses,
        List<Option> ownOptions,
        Map<String, Option> options,
        List<Result> results) {

    OptionClass {
        if (entry.doc().isEmpty()) {
            throw new IllegalArgumentException("it needs a doc");
        }
        for (FactoryEntry factory : entry.factories().values()) {
            factory.required().forEach(option -> Spec.find(options, option, "option"));
        }
        ownOptions.stream()
                .map(option -> option.entry().onlyFor())
                .filter(factory -> !factory.isEmpty())
                .forEach(factory -> Spec.find(entry.factories(), factory, "factory"));
    }

    boolean isAbstract() {
        return !subclasses.isEmpty();
    }

    Option option(String key) {
        return Spec.find(options, key, "option");
    }
}
