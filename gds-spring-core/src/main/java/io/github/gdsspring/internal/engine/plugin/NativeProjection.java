package io.github.gdsspring.internal.engine.plugin;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.store.KnownNames;
import io.github.gdsspring.internal.store.NodeValues;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a projection as a call of the procedure {@code gds.graph.project}. */
final class NativeProjection {

    private NativeProjection() {}

    static Statement of(StoreSurvey survey, int threads) {
        KnownNames known = survey.known();
        Map<String, Object> nodes = new LinkedHashMap<>();
        for (NodeSelection selection : known.nodes()) {
            Map<String, Object> properties = new LinkedHashMap<>();
            for (NodeValues values : survey.valuesOf(selection)) {
                Property property = values.property();
                Object fallback = values.defaultAs(Objects.requireNonNull(survey.kindOf(property.name())));
                properties.put(property.name(), settings(property, fallback));
            }
            nodes.put(
                    GraphSchema.nameOf(selection.name()), Map.of("label", selection.label(), "properties", properties));
        }
        Map<String, Object> relationships = new LinkedHashMap<>();
        known.relationships()
                .forEach(selection -> relationships.put(GraphSchema.nameOf(selection.name()), settings(selection)));
        return Statement.of("""
                        CALL gds.graph.project($gdsGraph, $nodes, $relationships, {readConcurrency: $gdsThreads, jobId: $gdsJob})
                        YIELD nodeCount, relationshipCount""").with(Map.of("nodes", nodes, "relationships", relationships, "gdsThreads", threads));
    }

    private static Map<String, Object> settings(RelationshipSelection selection) {
        Aggregation otherwise = selection.mergesParallel() ? Aggregation.SINGLE : Aggregation.NONE;
        Map<String, Object> properties = new LinkedHashMap<>();
        for (Property property : selection.properties()) {
            Map<String, Object> settings = settings(
                    property, property.defaultValue() instanceof Number number ? (Object) number.doubleValue() : null);
            Aggregation aggregation = property.aggregation() == Aggregation.NONE ? otherwise : property.aggregation();
            settings.put("aggregation", aggregation.name());
            properties.put(property.name(), settings);
        }
        return Map.of(
                "type", selection.type(),
                "orientation", selection.orientation().name(),
                "aggregation", otherwise.name(),
                "indexInverse", selection.flags().contains(RelationshipSelection.Flag.INDEX_INVERSE),
                "properties", properties);
    }

    private static Map<String, Object> settings(Property property, @Nullable Object defaultValue) {
        Map<String, Object> settings = new HashMap<>(Map.of("property", property.storedName()));
        if (defaultValue != null) {
            settings.put("defaultValue", defaultValue);
        }
        return settings;
    }
}
