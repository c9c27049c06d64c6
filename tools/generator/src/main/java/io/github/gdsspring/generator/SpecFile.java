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
        Map<String, AlgorithmEntry> algorithms) {

    record AlgorithmEntry(
            String procedure,
            String className,
            String doc,
            String caution,
            String tier,
            List<String> modes,
            List<String> calendarOnly,
            String stores,
            List<String> traits,
            List<String> required,
            List<String> groups,
            Map<String, OptionEntry> options,
            List<String> shares,
            Map<String, List<String>> row,
            List<String> summary,
            List<String> lacks) {}

    /** A row or summaries that several algorithms have alike. */
    record SharedEntry(String doc, Map<String, List<String>> row, List<String> summary, List<String> lacks) {}

    record OptionEntry(
            String type,
            String range,
            @JsonProperty("default") String defaultValue,
            List<String> modes,
            Map<String, OptionEntry> fields,
            String doc) {}

    record ColumnEntry(String type, String as, boolean nullable, String doc) {}

    record EnumEntry(String doc, Map<String, ConstantEntry> values) {}

    record ConstantEntry(String text, String doc) {}
}
