package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The columns of an algorithm's stream mode on one server. */
public record StreamColumns(List<Column> all) {

    private static final Set<String> SOURCES = Set.of("nodeId", "node1", "sourceNode", "sourceNodeId", "source");
    private static final Set<String> TARGETS = Set.of("node2", "targetNode", "targetNodeId", "target");

    /** Takes the spec's columns or, for an algorithm that it does not have, goes by the names that GDS always uses. */
    public static StreamColumns of(Algorithm algorithm, ServerCapabilities server) {
        Map<String, String> served = server.require(algorithm.spec().procedure(Algorithm.Mode.STREAM));
        if (!algorithm.spec().columns().isEmpty()) {
            return new StreamColumns(algorithm.spec().columns().stream()
                    .filter(column -> served.containsKey(column.name()))
                    .toList());
        }
        return new StreamColumns(served.entrySet().stream()
                .filter(column -> !column.getValue().startsWith("PATH"))
                .map(column -> byConvention(column.getKey(), column.getValue()))
                .toList());
    }

    public List<String> names(Predicate<Column> test) {
        return all.stream().filter(test).map(Column::name).toList();
    }

    /** Returns the columns that hold a node or a list of nodes. */
    public List<String> nodes() {
        return names(column -> column.kind() == Kind.NODE || column.kind() == Kind.NODES);
    }

    /** Tells whether the rows are paths to targets. One through a deleted node is no answer, since there may be another way. */
    public boolean arePaths() {
        return with(Role.TARGET) != null && haveNodeLists();
    }

    public boolean haveNodeLists() {
        return all.stream().anyMatch(column -> column.kind() == Kind.NODES);
    }

    public @Nullable String with(Role role) {
        return names(column -> column.roles().contains(role)).stream()
                .findFirst()
                .orElse(null);
    }

    public Kind kind(String name) {
        return all.stream()
                .filter(column -> column.name().equals(name))
                .findAny()
                .orElseThrow()
                .kind();
    }

    private static Column byConvention(String name, String type) {
        if (type.startsWith("INTEGER") && (SOURCES.contains(name) || TARGETS.contains(name))) {
            return Column.of(name, Kind.NODE, SOURCES.contains(name) ? Role.SOURCE : Role.TARGET);
        }
        return switch (name) {
            case "nodeIds" -> Column.of(name, Kind.NODES);
            case "score", "similarity", "probability" -> Column.of(name, Kind.OTHER, Role.SCORE, Role.RESULT);
            case "totalCost" -> Column.of(name, Kind.OTHER, Role.COST, Role.RESULT);
            case "communityId", "componentId" -> Column.of(name, Kind.OTHER, Role.COMMUNITY, Role.RESULT);
            case "intermediateCommunityIds" -> Column.of(name, Kind.OTHER, Role.LEVELS);
            case "embedding" -> Column.of(name, Kind.OTHER, Role.VECTOR, Role.RESULT);
            default -> Column.of(name, Kind.OTHER);
        };
    }
}
