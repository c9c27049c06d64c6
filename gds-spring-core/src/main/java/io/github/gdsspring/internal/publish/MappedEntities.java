package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.store.result.ResultName;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.data.annotation.ReadOnlyProperty;
import org.springframework.data.neo4j.core.mapping.Neo4jMappingContext;
import org.springframework.data.neo4j.core.mapping.Neo4jPersistentEntity;
import org.springframework.data.neo4j.core.mapping.RelationshipDescription;

/** Warns of entities that map a result as writable, since saving one that was loaded before a job undoes that job. */
public final class MappedEntities {

    private static final Log log = LogFactory.getLog(MappedEntities.class);

    private final Supplier<@Nullable Neo4jMappingContext> context;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    public MappedEntities(Supplier<@Nullable Neo4jMappingContext> context) {
        this.context = context;
    }

    /** Warns once of each field that maps the result on one of these labels. */
    void warnIfWritable(ResultName result, Set<String> labels) {
        Neo4jMappingContext mapping = context.get();
        for (Neo4jPersistentEntity<?> entity :
                mapping == null ? List.<Neo4jPersistentEntity<?>>of() : mapping.getPersistentEntities()) {
            if (!Collections.disjoint(entity.getStaticLabels(), labels)) {
                fieldsOf(entity, result)
                        .map(entity::getRequiredPersistentProperty)
                        .filter(field -> !field.isAnnotationPresent(ReadOnlyProperty.class))
                        .map(field -> entity.getType().getName() + "." + field.getName())
                        .filter(warned::add)
                        .forEach(field -> log.warn(
                                "%s maps %s, which a job stores. Saving an entity that was loaded before the job ran puts the old result back. Mark the field @ReadOnlyProperty."
                                        .formatted(field, result)));
            }
        }
    }

    private static Stream<String> fieldsOf(Neo4jPersistentEntity<?> entity, ResultName result) {
        return switch (result.kind()) {
            case PROPERTY ->
                entity.getGraphProperties().stream()
                        .filter(property -> result.name().equals(property.getPropertyName()))
                        .map(property -> property.getFieldName());
            case RELATIONSHIPS ->
                entity.getRelationships().stream()
                        .filter(relationship -> result.name().equals(relationship.getType()))
                        .map(RelationshipDescription::getFieldName);
            case COMMUNITY_NODES -> Stream.of();
        };
    }
}
