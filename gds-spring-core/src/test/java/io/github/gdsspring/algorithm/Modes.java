package io.github.gdsspring.algorithm;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.StoredValues.Link;
import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.result.StoredNode;
import io.github.gdsspring.result.Yield;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.springframework.util.ReflectionUtils;

/** Runs the modes of an algorithm on {@link RandomTowns}, and puts their results into one form, with nodes as their numbers. */
record Modes(ProjectedGraph graph, Algorithm algorithm) {

    private static final String NAME = DifferentialTest.NAME;

    /** Returns the ready-made rows, by column. */
    List<Map<String, Object>> streamed() {
        return graph.stream((Algorithm.Streams<?>) algorithm).list().stream()
                .map(Modes::columnsOf)
                .toList();
    }

    /** Returns the summary without its timings. */
    Map<String, Object> stats() {
        Map<String, Object> figures = columnsOf(graph.stats((Algorithm.HasStats<?>) algorithm));
        figures.keySet().removeIf(name -> name.endsWith("Millis"));
        return figures;
    }

    /** Returns the summary. */
    Object mutate() {
        if (algorithm instanceof Algorithm.MutatesProperty<?> property) {
            return graph.mutate(property, NAME);
        }
        return algorithm instanceof Algorithm.MutatesPaths<?> paths
                ? graph.mutate(paths, NAME)
                : graph.mutate((Algorithm.MutatesRelationships<?>) algorithm, NAME, "value");
    }

    /** Returns all that mutate adds to the graph, and takes it out again. */
    StoredValues mutated() {
        GraphDescription before = graph.catalog().describe();
        mutate();
        GraphDescription after = graph.catalog().describe();
        return after.types().containsKey(NAME) ? takeType(after) : takeProperties(before, after);
    }

    /** Works out from the rows what the other modes store, as GDS's manual describes it for each algorithm. */
    StoredValues asStored(List<Map<String, Object>> rows, StoredValues like) {
        SortedMap<String, SortedMap<Long, Object>> properties = new TreeMap<>();
        List<Link> links = new ArrayList<>();
        BiConsumer<String, Map.Entry<?, ?>> set = (name, value) -> properties
                .computeIfAbsent(name, absent -> new TreeMap<>())
                .put((Long) value.getKey(), value.getValue());
        for (Map<String, Object> row : rows) {
            Object source = row.get(column(Role.SOURCE));
            Object target = row.get(column(Role.TARGET));
            Object value = row.get(column(Role.RESULT));
            if (algorithm instanceof TraversalRows) {
                links.addAll(inTurn((List<?>) row.get("nodeIds")));
            } else if (target != null) {
                if (!(algorithm instanceof TreeRows && source.equals(target))) {
                    String name = algorithm instanceof Algorithm.MutatesPaths ? "totalCost" : "value";
                    links.add(new Link((Long) source, NAME, (Long) target, Map.of(name, value)));
                }
            } else if (algorithm instanceof RandomWalk) {
                SortedMap<Long, Object> visits = properties.computeIfAbsent(NAME, absent -> new TreeMap<>());
                ((List<?>) row.get("nodeIds")).forEach(node -> visits.merge((Long) node, 1L, (a, b) -> (Long) a + 1));
            } else if (row.get("values") instanceof Map<?, ?> values) {
                values.forEach((name, each) ->
                        set.accept(algorithm instanceof Hits ? name + NAME : NAME, Map.entry(source, each)));
            } else {
                set.accept(NAME, Map.entry(source, value == null ? 1L : value));
            }
        }
        if (algorithm instanceof Celf || algorithm instanceof ArticulationPoints || algorithm instanceof RandomWalk) {
            like.properties()
                    .get(NAME)
                    .keySet()
                    .forEach(node -> properties
                            .computeIfAbsent(NAME, absent -> new TreeMap<>())
                            .putIfAbsent(node, algorithm instanceof Celf ? (Object) 0.0 : (Object) 0L));
        }
        return new StoredValues(properties, links);
    }

    private static List<Link> inTurn(List<?> visits) {
        return IntStream.range(1, visits.size())
                .mapToObj(i -> new Link((Long) visits.get(i - 1), NAME, (Long) visits.get(i), Map.of()))
                .toList();
    }

    private StoredValues takeType(GraphDescription graphNow) {
        String[] names = graphNow.types().get(NAME).properties().toArray(String[]::new);
        List<Link> links = graph.catalog().relationships(NAME, names).list().stream()
                .map(Modes::columnsOf)
                .map(row -> new Link((Long) row.remove("sourceNodeId"), NAME, (Long) row.remove("targetNodeId"), row))
                .toList();
        graph.catalog().dropRelationships(NAME);
        return new StoredValues(new TreeMap<>(), links);
    }

    private StoredValues takeProperties(GraphDescription before, GraphDescription after) {
        SortedMap<String, SortedMap<Long, Object>> properties = new TreeMap<>();
        after.labels()
                .forEach((label, names) -> names.stream()
                        .filter(name -> !before.labels().get(label).contains(name))
                        .forEach(name -> properties.put(name, new TreeMap<>())));
        properties.forEach((name, values) -> {
            graph.catalog().nodeProperties(name).list().stream()
                    .map(Modes::columnsOf)
                    .forEach(row -> values.put((Long) row.get("nodeId"), row.get(name)));
            graph.catalog().dropNodeProperties(name);
        });
        return new StoredValues(properties, List.of());
    }

    private String column(Role role) {
        return algorithm.spec().columns().stream()
                .filter(column -> column.roles().contains(role))
                .map(AlgorithmSpec.Column::name)
                .findFirst()
                .orElse("none");
    }

    private static Map<String, Object> columnsOf(Object row) {
        Map<String, Object> columns = new TreeMap<>();
        if (row instanceof Columns named) {
            named.values().forEach((name, value) -> columns.put(name, numbered(value)));
            return columns;
        }
        for (RecordComponent component : row.getClass().getRecordComponents()) {
            Yield column = component.getAnnotation(Yield.class);
            columns.put(
                    column == null ? component.getName() : column.value(),
                    numbered(ReflectionUtils.invokeMethod(component.getAccessor(), row)));
        }
        return columns;
    }

    private static Object numbered(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Modes::numbered).toList();
        }
        return value instanceof StoredNode node ? node.get("number") : value;
    }
}
