package io.github.gdsspring.generator;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A mode of GDS, and the names that it has in the generated code. */
enum Mode {
    STREAM("Streams", "Row", "rowType"),
    STATS("HasStats", "Stats", "statsType"),
    MUTATE("Mutates", "MutateSummary", "mutateSummaryType"),
    WRITE("Writes", "WriteSummary", "writeSummaryType");

    private static final Map<String, String> STORES =
            Map.of("property", "Property", "relationships", "Relationships", "paths", "Paths");

    final String recordName;
    final String accessor;
    private final String interfaceName;

    Mode(String interfaceName, String recordName, String accessor) {
        this.interfaceName = interfaceName;
        this.recordName = recordName;
        this.accessor = accessor;
    }

    static Mode named(String name) {
        return Spec.find(Map.of("stream", STREAM, "stats", STATS, "mutate", MUTATE, "write", WRITE), name, "mode");
    }

    String interfaceName(String stores) {
        return "Algorithm." + interfaceName + (stores() ? Spec.find(STORES, stores, "value of stores") : "");
    }

    /** Returns the columns that this mode's summary has in most algorithms. */
    List<String> usualColumns(String stores) {
        List<String> columns = new ArrayList<>(List.of("preProcessingMillis", "computeMillis", "postProcessingMillis"));
        if (stores()) {
            columns.add(0, stores.equals("property") ? "nodePropertiesWritten" : "relationshipsWritten");
            columns.add(this + "Millis");
        }
        return columns;
    }

    private boolean stores() {
        return this == MUTATE || this == WRITE;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
