package io.github.gdsspring.generator;

import io.github.gdsspring.generator.SpecFile.ClassEntry;
import io.github.gdsspring.generator.SpecFile.FactoryEntry;
import io.github.gdsspring.generator.SpecFile.StepEntry;
import java.util.ArrayList;
import java.util.List;

/** The class of a pipeline, candidate, prediction or sampler. */
final class OptionClassSource {

    private static final String SAMPLER_MEMBERS = """
            private final String procedure;
            private final Settings settings;

            private %1$s(String procedure, Settings settings) {
                this.procedure = procedure;
                this.settings = settings;
            }

            /** Makes each run on the same graph give the same sample: one thread, and a fixed seed if you set none. */
            @CheckReturnValue
            public %1$s reproducible() {
                return new %1$s(procedure, settings.madeReproducible());
            }

            /** Returns the procedure that samples. */
            public String procedure() {
                return procedure;
            }

            /** Returns the options that were set, under the names that GDS gives them. */
            public Map<String, Object> options() {
                return settings.options();
            }

            @Override
            public String toString() {
                return procedure + options();
            }

            private %1$s option(String key, Object value) {
                return new %1$s(procedure, settings.with(key, value));
            }
            """;

    private final OptionClass type;
    private final ClassEntry entry;
    private final Section section;

    /** The type that its steps return. */
    private final String self;

    private OptionClassSource(OptionClass type) {
        this.type = type;
        this.entry = type.entry();
        this.section = type.section();
        this.self = type.isAbstract() ? "T" : type.name();
    }

    static String of(OptionClass type) {
        OptionClassSource source = new OptionClassSource(type);
        return Java.type(source.header(), source.members());
    }

    private String header() {
        String name = type.name();
        String parent = entry.parent().isEmpty() ? section.base : entry.parent();
        String extension = parent.isEmpty() ? "" : " extends " + parent + "<" + self + ">";
        if (type.isAbstract()) {
            return Java.javadoc(entry.doc(), List.of("@param <T> the class that extends it"))
                    + "public abstract sealed class " + name + "<T extends " + name + "<T>>" + extension
                    + "\n        permits " + String.join(", ", type.subclasses());
        }
        List<String> interfaces = new ArrayList<>(entry.interfaces());
        if (section == Section.PIPELINES) {
            interfaces.add("Pipeline<" + entry.model() + ">");
        }
        interfaces.addAll(ResultSource.interfaces(name, entry, type.results()));
        return Java.javadoc(entry.doc(), List.of()) + Java.preview(entry.tier()) + "public final class " + name
                + extension
                + (interfaces.isEmpty()
                        ? ""
                        : "\n        implements " + String.join(",\n                ", interfaces));
    }

    private List<String> members() {
        List<String> members = new ArrayList<>();
        entry.factories().keySet().forEach(factory -> members.add(unsetSettings(factory)));
        members.add(section == Section.SAMPLERS ? SAMPLER_MEMBERS.formatted(self) : constructor());
        entry.factories().forEach((name, factory) -> members.add(factory(name, factory)));
        entry.steps().forEach(step -> members.add(step(step)));
        StepSource steps = new StepSource(self, type.isAbstract(), false, part -> false);
        type.ownOptions().stream()
                .filter(option -> option.hasStep() && !isRequired(option))
                .forEach(option -> members.addAll(steps.of(option)));
        if (!entry.model().isEmpty()) {
            members.add(Java.method(
                    "@Override\npublic Class<" + entry.model() + "> modelType()", entry.model() + ".class"));
        }
        members.addAll(ResultSource.members(type.results(), part -> false));
        entry.enums().forEach((name, values) -> members.add(EnumSource.plain(name, values)));
        return members;
    }

    private boolean isRequired(Option option) {
        return entry.factories().values().stream()
                .anyMatch(factory -> factory.required().contains(option.name()));
    }

    private String constructor() {
        String state = String.join(", ", section.state());
        String header = type.isAbstract()
                ? type.name() + "(" + state + ", " + section.copyType + " copy)"
                : "private " + self + "(" + state + ")";
        return header + " {\n    super(" + Java.names(section.state()) + ", "
                + (type.isAbstract() ? "copy" : self + "::new") + ");\n}\n";
    }

    /** Each factory has its own rules, since it refuses the options that are only for another. */
    private String unsetSettings(String factory) {
        List<String> rules = type.options().values().stream()
                .map(option -> option.rule(factory))
                .toList();
        return "private static final Settings " + constant(factory) + " = new Settings(List.of" + Java.brackets(rules)
                + ");\n";
    }

    private static String constant(String factory) {
        return factory.equals("of") ? "UNSET" : "UNSET_FOR_" + Java.constantName(factory);
    }

    private String factory(String name, FactoryEntry factory) {
        List<Option> required = factory.required().stream().map(type::option).toList();
        List<String> parameters = new ArrayList<>(section == Section.PREDICTIONS ? List.of("Model model") : List.of());
        required.forEach(option -> parameters.add(option.parameter()));
        String visibility = factory.doc().isEmpty()
                ? ""
                : Java.javadoc(factory.doc(), StepSource.parameterTags(required)) + "@CheckReturnValue\npublic ";
        return Java.method(
                visibility + "static " + self + " " + name + "(" + String.join(", ", parameters) + ")",
                "new " + self + initialState(factory, constant(name)) + StepSource.chain(required));
    }

    private String initialState(FactoryEntry factory, String settings) {
        String procedure = '"' + factory.procedure() + '"';
        return Java.brackets(
                switch (section) {
                    case PIPELINES -> List.of("PipelineSpec.Kind." + entry.kind(), settings, "List.of()");
                    case CANDIDATES -> List.of("Candidate.Method." + entry.kind(), settings);
                    case PREDICTIONS ->
                        List.of(
                                "model",
                                "specOf"
                                        + Java.brackets(List.of(
                                                procedure,
                                                ResultSource.streamColumns(type.results()),
                                                ResultSource.traits(factory.traits()))),
                                settings);
                    case SAMPLERS -> List.of(procedure, settings);
                });
    }

    /** Returns a step that sets several options, or that calls a method of the base class. */
    private String step(StepEntry step) {
        List<Option> options = step.sets().stream().map(type::option).toList();
        List<String> parameters = options.isEmpty()
                ? step.parameters()
                : options.stream().map(Option::parameter).toList();
        return Java.method(
                Java.javadoc(step.doc(), StepSource.parameterTags(options)) + "@CheckReturnValue\npublic "
                        + (type.isAbstract() ? "final " : "") + self + " " + step.name() + "("
                        + String.join(", ", parameters) + ")",
                options.isEmpty()
                        ? step.calls() + "(" + Java.names(parameters) + ")"
                        : "this" + StepSource.chain(options));
    }
}
