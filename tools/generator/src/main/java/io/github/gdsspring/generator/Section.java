package io.github.gdsspring.generator;

import io.github.gdsspring.generator.SpecFile.ClassEntry;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A section of the spec whose classes have options and are not in {@code Algorithms}, and how each holds its state. */
enum Section {
    PIPELINES(
            SpecFile::pipelines,
            "pipeline",
            "AbstractPipeline",
            "Copy<T>",
            "PipelineSpec.Kind kind, Settings settings, List<Object> parts"),
    CANDIDATES(
            SpecFile::candidates,
            "pipeline",
            "AbstractCandidate",
            "BiFunction<Candidate.Method, Settings, T>",
            "Candidate.Method method, Settings settings"),
    PREDICTIONS(
            SpecFile::predictions,
            "pipeline",
            "Prediction",
            "Copy<T>",
            "Model model, AlgorithmSpec spec, Settings settings"),
    SAMPLERS(SpecFile::samplers, "catalog", "", "", "String procedure, Settings settings");

    @SuppressWarnings("ImmutableEnumChecker") // A reference to a record's accessor.
    final Function<SpecFile, Map<String, ClassEntry>> entries;

    final String packageName;

    /** The hand-written class that its classes extend; empty if they stand alone. */
    final String base;

    /** The type of the function by which the base class makes a changed copy of a {@code T}. */
    final String copyType;

    private final String state;

    Section(
            Function<SpecFile, Map<String, ClassEntry>> entries,
            String packageName,
            String base,
            String copyType,
            String state) {
        this.entries = entries;
        this.packageName = Java.ROOT + packageName;
        this.base = base;
        this.copyType = copyType;
        this.state = state;
    }

    /** Returns the parameters of its classes' constructors. */
    List<String> state() {
        return List.of(state.split(", "));
    }
}
