package io.github.gdsspring.generator;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import io.github.gdsspring.generator.SpecFile.AlgorithmEntry;
import io.github.gdsspring.generator.SpecFile.ClassEntry;
import io.github.gdsspring.generator.SpecFile.ColumnEntry;
import io.github.gdsspring.generator.SpecFile.EnumEntry;
import io.github.gdsspring.generator.SpecFile.OptionEntry;
import io.github.gdsspring.generator.SpecFile.ResultEntry;
import io.github.gdsspring.generator.SpecFile.SharedEntry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** All files of the spec, with the names that they use resolved across them. */
final class Spec {

    private static final YAMLMapper YAML = YAMLMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .changeDefaultNullHandling(nulls -> JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL))
            .build();

    private final List<SpecFile> files;
    private final Map<String, EnumEntry> enums;
    private final Map<String, Map<String, OptionEntry>> groups;
    private final Map<String, ColumnEntry> columns;
    private final Map<String, SharedEntry> shared;

    private Spec(List<SpecFile> files) {
        this.files = files;
        this.enums = merge(files, SpecFile::enums);
        this.groups = merge(files, SpecFile::groups);
        this.columns = merge(files, SpecFile::columns);
        this.shared = merge(files, SpecFile::shared);
        merge(files, SpecFile::algorithms);
    }

    static Spec read(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return new Spec(paths.filter(path -> path.toString().endsWith(".yaml"))
                    .sorted()
                    .map(Spec::parse)
                    .toList());
        }
    }

    private static SpecFile parse(Path file) {
        try {
            return YAML.readValue(file, SpecFile.class);
        } catch (JacksonException e) {
            throw new IllegalArgumentException(file.getFileName() + ": " + e.getMessage(), e);
        }
    }

    Map<String, EnumEntry> enums() {
        return enums;
    }

    List<Algorithm> algorithms() {
        List<Algorithm> algorithms = new ArrayList<>();
        for (SpecFile file : files) {
            file.algorithms().forEach((name, entry) -> {
                try {
                    algorithms.add(new Algorithm(name, file.family(), entry, options(entry), results(entry, columns)));
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException("Algorithm " + name + ": " + e.getMessage(), e);
                }
            });
        }
        return algorithms;
    }

    List<OptionClass> optionClasses() {
        List<OptionClass> classes = new ArrayList<>();
        for (Section section : Section.values()) {
            Map<String, ClassEntry> entries = merge(files, section.entries);
            for (String name : entries.keySet()) {
                try {
                    classes.add(optionClass(name, section, entries));
                } catch (IllegalArgumentException e) {
                    throw new IllegalArgumentException("Class " + name + ": " + e.getMessage(), e);
                }
            }
        }
        return classes;
    }

    private OptionClass optionClass(String name, Section section, Map<String, ClassEntry> entries) {
        ClassEntry entry = find(entries, name, "class");
        List<String> subclasses = entries.keySet().stream()
                .filter(other -> find(entries, other, "class").parent().equals(name))
                .toList();
        Map<String, Option> own =
                options(entry.groups(), entry.options(), entry.modes(), overlay(enums, entry.enums()));
        Map<String, Option> inherited = entry.parent().isEmpty()
                ? Map.of()
                : optionClass(entry.parent(), section, entries).options();
        return new OptionClass(
                name,
                section,
                entry,
                subclasses,
                List.copyOf(own.values()),
                overlay(inherited, own),
                results(entry, overlay(columns, entry.columns())));
    }

    private Map<String, Option> options(AlgorithmEntry entry) {
        Map<String, Option> options = options(entry.groups(), entry.options(), entry.modes(), enums);
        entry.required().forEach(name -> find(options, name, "option"));
        return options;
    }

    private Map<String, Option> options(
            List<String> groupNames, Map<String, OptionEntry> own, List<String> modes, Map<String, ?> knownEnums) {
        Map<String, OptionEntry> entries = new LinkedHashMap<>();
        groupNames.forEach(group -> entries.putAll(find(groups, group, "group")));
        entries.putAll(own);
        if (modes.contains("write")) {
            entries.putAll(find(groups, "write", "group"));
        }
        Map<String, Option> options = new LinkedHashMap<>();
        entries.forEach((name, option) -> options.put(name, Option.of(name, option, knownEnums)));
        return options;
    }

    private List<Result> results(ResultEntry entry, Map<String, ColumnEntry> known) {
        List<Result> results = new ArrayList<>();
        for (String name : entry.modes()) {
            Mode mode = Mode.named(name);
            String owner = "";
            SharedEntry shape = new SharedEntry("", entry.row(), entry.summary(), entry.lacks());
            for (String candidate : entry.shares()) {
                SharedEntry other = find(shared, candidate, "shared result");
                if (other.row().isEmpty() != (mode == Mode.STREAM)) {
                    owner = candidate;
                    shape = other;
                }
            }
            results.add(new Result(mode, owner, shape.doc(), columns(mode, entry.stores(), shape, known)));
        }
        return results;
    }

    private static List<Column> columns(Mode mode, String stores, SharedEntry shape, Map<String, ColumnEntry> known) {
        if (mode == Mode.STREAM) {
            return shape.row().entrySet().stream()
                    .map(column -> column(column.getKey(), column.getValue(), known))
                    .toList();
        }
        return Stream.concat(shape.summary().stream(), mode.usualColumns(stores).stream())
                .filter(name -> !shape.lacks().contains(name) && !shape.lacks().contains(mode + "." + name))
                .distinct()
                .map(name -> column(name, List.of(), known))
                .toList();
    }

    private static Column column(String name, List<String> roles, Map<String, ColumnEntry> known) {
        return Column.of(name, find(known, name, "column"), roles);
    }

    static <T> T find(Map<String, T> known, String name, String kind) {
        T found = known.get(name);
        if (found == null) {
            throw new IllegalArgumentException("there is no " + kind + " '" + name + "', only "
                    + known.keySet().stream().sorted().toList());
        }
        return found;
    }

    private static <T> Map<String, T> overlay(Map<String, T> general, Map<String, T> specific) {
        Map<String, T> both = new LinkedHashMap<>(general);
        both.putAll(specific);
        return both;
    }

    private static <T> Map<String, T> merge(List<SpecFile> files, Function<SpecFile, Map<String, T>> section) {
        Map<String, T> merged = new LinkedHashMap<>();
        files.forEach(file -> section.apply(file).forEach((name, entry) -> {
            if (merged.put(name, entry) != null) {
                throw new IllegalArgumentException("'" + name + "' is defined in two files");
            }
        }));
        return merged;
    }
}
