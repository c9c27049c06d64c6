package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.store.Conditions;
import io.github.gdsspring.internal.store.Existence;
import io.github.gdsspring.internal.store.KnownNames;
import io.github.gdsspring.internal.store.NodeValues;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.internal.store.ValueKind;
import io.github.gdsspring.internal.store.WeightCounts;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Orientation;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes a projection as a query that feeds the aggregating function {@code gds.graph.project}. Every node gives a row
 * of its own, so isolated ones survive, and parallel relationships are merged node by node, which takes no memory.
 * What is deleted while it is being read is left out.
 */
public final class FilteredProjection {

    private final KnownNames known;
    private final StoreSurvey survey;
    private final Parameters parameters = new Parameters();
    private final WideProjection wide;

    private FilteredProjection(StoreSurvey survey) {
        this.known = survey.known();
        this.survey = survey;
        this.wide = new WideProjection(survey, parameters);
    }

    /** The selections are those with relationships: GDS refuses to hear of an undirected type that has none. */
    public static Statement of(StoreSurvey survey, List<RelationshipSelection> selections, int threads) {
        return new FilteredProjection(survey).write(selections).with("gdsThreads", threads);
    }

    private Statement write(List<RelationshipSelection> selections) {
        String branches = known.hasFewTypes()
                ? selections.stream().map(this::branch).collect(Collectors.joining())
                : wide.branches(selections);
        String text = """
                %s
                %s WHERE %s
                CALL (source) {
                  RETURN null AS target, null AS type, null AS properties%s
                }
                %s WHERE target IS NULL OR %s
                WITH gds.graph.project($gdsGraph, source, target,
                  {sourceNodeLabels: sourceLabels, sourceNodeProperties: sourceValues, targetNodeLabels: targetLabels,
                    targetNodeProperties: targetValues, relationshipType: type, relationshipProperties: properties},
                  {readConcurrency: $gdsThreads, jobId: $gdsJob, undirectedRelationshipTypes: %s, inverseIndexedRelationshipTypes: %s}) AS graph
                RETURN graph.nodeCount AS nodeCount, graph.relationshipCount AS relationshipCount""".formatted(
                known.matchNodes("source", parameters),
                nodeData("source"),
                Existence.ofNode("source"),
                branches,
                nodeData("target"),
                Existence.ofNode("target"),
                names(selections, selection -> selection.orientation() == Orientation.UNDIRECTED),
                names(selections, selection -> selection.flags().contains(RelationshipSelection.Flag.INDEX_INVERSE)));
        return parameters.statement(text);
    }

    private String branch(RelationshipSelection selection) {
        Direction direction = Direction.of(selection);
        String condition = Conditions.all("r", selection.filters(), parameters) + " AND "
                + Conditions.member("target", known.nodes(), parameters);
        List<Property> weights = selection.properties();
        if (!weights.isEmpty() || !selection.filters().isEmpty()) {
            condition += " WITH r, target%s WHERE %s"
                    .formatted(
                            IntStream.range(0, weights.size())
                                    .mapToObj(index -> ", %s AS v%d".formatted(stored(weights.get(index)), index))
                                    .collect(Collectors.joining()),
                            Existence.ofRelationship("r"));
        }
        String properties = weights.isEmpty()
                ? "null"
                : IntStream.range(0, weights.size())
                        .mapToObj(index -> Identifiers.quote(weights.get(index).name()) + ": "
                                + weight(weights.get(index), "v" + index, selection.mergesParallel()))
                        .collect(Collectors.joining(", ", "{", "}"));
        return "\n  UNION ALL %s %s RETURN %starget, %s AS type, %s AS properties"
                .formatted(
                        direction.match(Conditions.type(selection)),
                        condition,
                        selection.mergesParallel() && selection.properties().isEmpty() ? "DISTINCT " : "",
                        selection.name().equals(Projection.ALL) ? "null" : parameters.add(selection.name()),
                        properties);
    }

    private static String stored(Property property) {
        return property.storedName().equals(Projection.ALL) ? "r" : Conditions.property("r", property.storedName());
    }

    private String weight(Property property, String stored, boolean merged) {
        if (property.aggregation() == Aggregation.COUNT) {
            return "toFloat(count(" + stored + "))";
        }
        String value = WeightCounts.orDefault(stored, property.defaultValue(), parameters);
        return switch (property.aggregation()) {
            case SUM -> "sum(" + value + ")";
            case MAX -> "max(" + value + ")";
            default -> merged ? "min(" + value + ")" : value;
        };
    }

    /** Returns a WITH that adds the node's labels and values. */
    private String nodeData(String node) {
        if (!known.hasFewLabels()) {
            return wide.nodeData(node);
        }
        String labels = known.nodes().stream()
                .filter(selection -> !selection.name().equals(Projection.ALL))
                .map(selection -> "CASE WHEN %s THEN [%s] ELSE [] END"
                        .formatted(Conditions.member(node, selection, parameters), parameters.add(selection.name())))
                .collect(Collectors.joining(" + "));
        Map<String, String> cases = new LinkedHashMap<>();
        for (NodeSelection selection : known.nodes()) {
            for (NodeValues values : survey.valuesOf(selection)) {
                ValueKind kind = survey.kindOf(values.property().name());
                if (kind != null) {
                    String when = " WHEN %s THEN %s"
                            .formatted(Conditions.member(node, selection, parameters), value(node, values, kind));
                    cases.merge(values.property().name(), when, String::concat);
                }
            }
        }
        String properties = cases.entrySet().stream()
                .map(entry -> Identifiers.quote(entry.getKey()) + ": CASE" + entry.getValue() + " END")
                .collect(Collectors.joining(", "));
        return "WITH *, %2$s AS %1$sLabels, %3$s AS %1$sValues"
                .formatted(
                        node,
                        labels.isEmpty() ? "null" : labels,
                        properties.isEmpty() ? "null" : "{" + properties + "}");
    }

    private String value(String node, NodeValues values, ValueKind kind) {
        String stored = Conditions.property(node, values.property().storedName());
        Object fallback = values.defaultAs(kind);
        if (kind == ValueKind.FLOAT) {
            return WeightCounts.orDefault(stored, fallback, parameters);
        }
        return "coalesce(%s, %s)"
                .formatted(values.loadsNatively(kind) ? stored : converted(stored, kind), parameters.add(fallback));
    }

    /** Returns the expression for a stored value as an integer or a list. */
    static String converted(String stored, ValueKind kind) {
        return (switch (kind) {
                    // GDS would take an empty list for one of integers, and make all later ones so too.
                    case FLOAT_LIST -> "CASE WHEN size(%1$s) > 0 THEN toFloatList(%1$s) END";
                    case INTEGER_LIST -> "toIntegerList(%s)";
                    default -> "CASE WHEN %1$s = %1$s THEN toInteger(%1$s) END";
                })
                .formatted(stored);
    }

    private String names(List<RelationshipSelection> selections, Predicate<RelationshipSelection> test) {
        List<String> names = selections.stream()
                .filter(test)
                .map(each -> GraphSchema.nameOf(each.name()))
                .toList();
        // GDS fails on a named type whose last relationship has just been deleted, but not on the star.
        return parameters.add(!names.isEmpty() && names.size() == selections.size() ? List.of(Projection.ALL) : names);
    }

    /** The way from a source to its targets. */
    enum Direction {
        OUT("-[r%s]->(target) WHERE"),
        IN("<-[r%s]-(target) WHERE"),
        /** Both directions between two nodes merge into one, as they do natively. */
        BOTH("-[r%s]-(target) WHERE id(source) <= id(target) AND");

        private final String pattern;

        Direction(String pattern) {
            this.pattern = pattern;
        }

        static Direction of(RelationshipSelection selection) {
            if (selection.orientation() == Orientation.UNDIRECTED && selection.mergesParallel()) {
                return BOTH;
            }
            return selection.orientation() == Orientation.REVERSE ? IN : OUT;
        }

        /** Returns a MATCH that a condition must follow. */
        String match(String types) {
            return "MATCH (source)" + pattern.formatted(types);
        }
    }
}
