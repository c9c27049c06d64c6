package io.github.gdsspring.generator;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.List;
import java.util.Map;

/** One YAML file of the spec, as written. CONTRIBUTING.md explains each key. What is left out is empty or false. */
record SpecFile(
        String family,
        Map<String, EnumEntry> enums,
        Map<String, Map<String, OptionEntry>> groups,
        Map<String, ColumnEntry> columns,
        Map<String, SharedEntry> shared,
        Map<String, AlgorithmEntry> algorithms,
        Map<String, ClassEntry> pipelines,
        Map<String, ClassEntry> candidates,
        Map<String, ClassEntry> predictions,
        Map<String, ClassEntry> samplers) {

    /** The keys that algorithms and predictions have alike, for their rows and summaries. */
    interface ResultEntry {

        List<String> modes();

        String stores();

        List<String> shares();

        Map<String, List<String>> row();

        List<String> summary();

        List<String> lacks();
    }

    record AlgorithmEntry(
            String procedure,
            String className,
            String doc,

            String tier,
            List<String> modes,
            List<String> calendarOnly,
            String stores,
            List<String> traits,
            String standIn,
            List<String> required,
            List<String> groups,
            Map<String, OptionEntry> options,
            List<String> shares,
            Map<String, List<String>> row,
            List<String> summary,
            List<String> lacks)
            implements ResultEntry {}

    /** A pipeline, candidate, prediction or sampler. */
    record ClassEntry(
            String doc,
            String tier,
            @JsonProperty("extends") String parent,
            @JsonProperty("implements") List<String> interfaces,
            String kind,
            String model,
            Map<String, FactoryEntry> factories,
            Map<String, EnumEntry> enums,
            List<String> groups,
            Map<String, OptionEntry> options,
            List<StepEntry> steps,
            List<String> modes,
            String stores,
            Map<String, ColumnEntry> columns,
            List<String> shares,
            Map<String, List<String>> row,
            List<String> summary,
            List<String> lacks)
            implements ResultEntry {}

    record FactoryEntry(String doc, String procedure, List<String> required, List<String> traits) {}

    /** A step that is not that of one option. */
    record StepEntry(String name, String doc, List<String> sets, List<String> parameters, String calls) {}

    /** A row or summaries that several algorithms have alike. */
    record SharedEntry(String doc, Map<String, List<String>> row, List<String> summary, List<String> lacks) {}

    record OptionEntry(
            String type,
            String holds,
            String range,
            @JsonProperty("default") String defaultValue,
            List<String> modes,
            List<String> sentOnlyIn,
            String onlyFor,
            String tier,
            boolean tunable,
            boolean noStep,
            String refused,
            Map<String, OptionEntry> fields,
            String doc) {}

    record ColumnEntry(String type, String as, boolean nullable, String doc) {}

    record EnumEntry(String doc, Map<String, ConstantEntry> values) {}

    record ConstantEntry(String text, String doc) {}
}
