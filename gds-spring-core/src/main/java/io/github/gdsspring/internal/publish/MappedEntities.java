package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.store.result.ResultName;
import java.lang.reflect.Field;
import java.util.Collection;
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
import org.springframework.data.neo4j.core.mapping.GraphPropertyDescription;
import org.springframework.data.neo4j.core.mapping.Neo4jMappingContext;
import org.springframework.data.neo4j.core.mapping.Neo4jPersistentEntity;
import org.springframework.data.neo4j.core.mapping.Neo4jPersistentProperty;
import org.springframework.data.neo4j.core.mapping.NodeDescription;
import org.springframework.data.neo4j.core.mapping.RelationshipDescription;

/** Warns of entities that map a result as writable, since saving one that was loaded before a job undoes that job. */
public final class MappedEntities {

    private static final Log log = LogFactory.getLog(MappedEntities.class);

    private final Supplier<@Nullable Neo4jMappingContext> context;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    public MappedEntities(Supplier<@Nullable Neo4jMappingContext> context) {
        this.context = context;
    }

    /** Warns once of each field that maps the result on one of these labels. It never fails the run that asks. */
    void warnIfWritable(ResultName result, Set<String> labels) {
        entities().stream()
                .flatMap(entity -> fieldsOf(entity, result, labels).map(entity::getRequiredPersistentProperty))
                .filter(field -> isSaved(field) && warned.add(declaredName(field)))
                .forEach(field -> log.warn(
                        "%s maps %s, which a job stores. Saving an entity that was loaded before the job ran puts the old result back. %s"
                                .formatted(declaredName(field), result, advice(field))));
    }

    private static boolean isSaved(Neo4jPersistentProperty field) {
        return field.isRelationship()
                ? !field.isAnnotationPresent(ReadOnlyProperty.class)
                : field.isVectorProperty() || !field.isReadOnly();
    }

    private static String advice(Neo4jPersistentProperty field) {
        return field.isVectorProperty()
                ? "Spring Data saves a Vector even if it is read-only, so make the field a List<Double> and mark it @ReadOnlyProperty."
                : "Mark the field @ReadOnlyProperty.";
    }

    private Collection<Neo4jPersistentEntity<?>> entities() {
        try {
            Neo4jMappingContext mapping = context.get();
            return mapping == null ? List.of() : mapping.getPersistentEntities();
        } catch (RuntimeException failure) {
            // A lazy bean cannot be had while it is being created, or while the application shuts down.
            log.debug("The entities could not be checked for fields that map a result", failure);
            return List.of();
        }
    }

    private static Stream<String> fieldsOf(Neo4jPersistentEntity<?> entity, ResultName result, Set<String> labels) {
        return switch (result.kind()) {
            case PROPERTY ->
                entity.getGraphProperties().stream()
                        .filter(property -> result.name().equals(property.getPropertyName()) && hasAny(entity, labels))
                        .map(GraphPropertyDescription::getFieldName);
            // The labels are those at which the relationships start, and an entity at either end can map them.
            case RELATIONSHIPS ->
                entity.getRelationships().stream()
                        .filter(relationship -> result.name().equals(relationship.getType())
                                && hasAny(relationship.isOutgoing() ? entity : relationship.getTarget(), labels))
                        .map(RelationshipDescription::getFieldName);
            case COMMUNITY_NODES -> Stream.of();
        };
    }

    private static boolean hasAny(NodeDescription<?> entity, Set<String> labels) {
        return !Collections.disjoint(entity.getStaticLabels(), labels);
    }

    /** Names the class that declares the field, so that all entities which inherit it share one warning. */
    private static String declaredName(Neo4jPersistentProperty property) {
        Field field = property.getField();
        Class<?> owner = field == null ? property.getOwner().getType() : field.getDeclaringClass();
        return owner.getName() + "." + property.getName();
    }
}
