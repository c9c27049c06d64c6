package io.github.gdsspring.catalog;

import io.github.gdsspring.projection.GraphSize;
import java.time.Instant;
import java.util.Map;
import java.util.Set;

/**
 * What a graph holds. A graph without labels or types has the one name {@code __ALL__}.
 *
 * @param name its name in the catalog
 * @param database the database that it belongs to
 * @param size its size
 * @param labels the properties of each label
 * @param types its relationship types
 * @param density its relationships, as a share of those that a simple graph of its nodes could have
 * @param created when it was made
 * @param modified when it last changed
 */
public record GraphDescription(
        String name,
        String database,
        GraphSize size,
        Map<String, Set<String>> labels,
        Map<String, Type> types,
        double density,
        Instant created,
        Instant modified) {

    /** A relationship type. */
    public record Type(boolean undirected, Set<String> properties) {}
}
