package io.github.gdsspring.projection;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.List;
import java.util.Locale;

/** The sizes past which a projection is refused, before the server hears of it. They lie above any real schema. */
final class ProjectionLimits {

    private static final int NAMES = 2_000;
    private static final int FILTERS_OF_ONE = 100;
    private static final int IN_ALL = 50_000;

    private static final String USE_ALL = "Name fewer, or use Projection.ALL.";
    private static final String FEWER_PROPERTIES =
            "Load only those that algorithms use; a result's record can read the others.";
    private static final String FEWER_FILTERS = "Select the elements with Projection.cypher instead.";

    private ProjectionLimits() {}

    /** Checks one label or type. */
    static void require(String name, List<Property> properties, List<Filter> filters) {
        require(properties.size(), NAMES, "properties on '" + name + "'", FEWER_PROPERTIES);
        require(filters.size(), FILTERS_OF_ONE, "filters on '" + name + "'", FEWER_FILTERS);
    }

    static void require(List<NodeSelection> labels, List<RelationshipSelection> types) {
        require(labels.size(), NAMES, "labels", USE_ALL);
        require(types.size(), NAMES, "relationship types", USE_ALL);
        require(
                labels.stream().mapToInt(label -> label.properties().size()).sum()
                        + types.stream()
                                .mapToInt(type -> type.properties().size())
                                .sum(),
                IN_ALL,
                "properties over all its labels and types",
                FEWER_PROPERTIES);
        require(
                labels.stream().mapToInt(label -> label.filters().size()).sum()
                        + types.stream().mapToInt(type -> type.filters().size()).sum(),
                IN_ALL,
                "filters over all its labels and types",
                FEWER_FILTERS);
    }

    private static void require(int count, int most, String what, String fix) {
        if (count > most) {
            throw new InvalidOptionException(
                    String.format(Locale.ROOT, "A projection may have at most %,d %s. %s", most, what, fix));
        }
    }
}
