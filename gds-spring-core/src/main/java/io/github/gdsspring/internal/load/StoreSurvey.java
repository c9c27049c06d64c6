package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.GraphSchema.ValueKind;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/**
 * The counts and node values behind a projection, which give its price and the way to load it.
 *
 * @param nodes at least as many as will be loaded
 * @param idPages the blocks of database ids that they may lie in
 * @param values by name of label, the values of its properties
 * @param relationships by name of type, at least as many as will be loaded, going by the count store
 * @param overflow how to tell that a native load has lost nodes, or null if it cannot lose any
 */
record StoreSurvey(
        long nodes,
        long idPages,
        Map<String, List<NodeValues>> values,
        Map<String, Long> relationships,
        @Nullable Overflow overflow) {

    private static final int FILTER_SAMPLE = 1000;

    /** Below this, the pages of the id map cost too little to be worth counting. */
    private static final long LARGE_DATABASE = 2_000_000;

    static StoreSurvey of(KnownNames known, Calls calls) {
        Questions questions = new Questions();
        LongSupplier allNodes = questions.count("()");
        List<LongSupplier> nodeCounts = new ArrayList<>();
        List<Runnable> checks = new ArrayList<>();
        Map<String, List<Supplier<NodeValues>>> values = new HashMap<>();
        for (NodeSelection selection : known.nodes()) {
            String pattern = "(x" + Conditions.label(selection) + ")";
            nodeCounts.add(questions.count(
                    selection.filters().isEmpty()
                            ? pattern
                            : pattern + " WHERE " + Conditions.all("x", selection.filters(), questions.parameters())));
            selection.filters().forEach(filter -> checks.add(comparable(questions, pattern, filter)));
            values.put(
                    selection.name(),
                    selection.properties().stream()
                            .map(property -> NodeValues.ask(questions, selection, property))
                            .toList());
        }
        Map<String, LongSupplier> relationships = new HashMap<>();
        for (RelationshipSelection selection : known.relationships()) {
            String pattern = "()-[x" + Conditions.type(selection) + "]->()";
            selection.filters().forEach(filter -> checks.add(comparable(questions, pattern, filter)));
            relationships.put(selection.name(), upperBound(questions, known.nodes(), selection));
        }
        Supplier<@Nullable Overflow> overflow = Overflow.ask(questions, known);
        questions.ask(calls);
        checks.forEach(Runnable::run);

        long nodes = Math.min(allNodes.getAsLong(), sum(nodeCounts));
        return new StoreSurvey(
                nodes,
                idPages(known, calls, nodes, allNodes.getAsLong()),
                mapValues(values, answers -> answers.stream().map(Supplier::get).toList()),
                mapValues(relationships, LongSupplier::getAsLong),
                overflow.get());
    }

    List<NodeValues> valuesOf(NodeSelection selection) {
        return values.getOrDefault(selection.name(), List.of());
    }

    @Nullable
    ValueKind kindOf(String property) {
        return NodeValues.commonKind(allValues()
                .filter(each -> each.property().name().equals(property))
                .toList());
    }

    boolean valuesLoadNatively() {
        return allValues()
                .allMatch(each -> each.loadsNatively(kindOf(each.property().name())));
    }

    Stream<NodeValues> allValues() {
        return values.values().stream().flatMap(List::stream);
    }

    private static LongSupplier upperBound(
            Questions questions, List<NodeSelection> nodes, RelationshipSelection selection) {
        String arrow = "-[" + Conditions.type(selection) + "]->";
        List<String> ends =
                nodes.stream().map(node -> "(" + Conditions.label(node) + ")").toList();
        LongSupplier all = questions.count("()" + arrow + "()");
        List<LongSupplier> starting =
                ends.stream().map(end -> questions.count(end + arrow + "()")).toList();
        List<LongSupplier> ending =
                ends.stream().map(end -> questions.count("()" + arrow + end)).toList();
        return () -> Math.min(all.getAsLong(), Math.min(sum(starting), sum(ending)));
    }

    /** Cypher compares a date with a number, or 7 with "7", without complaint, and the graph would come out empty. */
    private static Runnable comparable(Questions questions, String pattern, Filter filter) {
        Object given = filter.operator() == Filter.Operator.IN && filter.value() instanceof List<?> list
                ? list.get(0)
                : filter.value();
        Supplier<Value> answer = questions.add("""
                COLLECT { MATCH %s WITH %s AS value WHERE value IS NOT NULL WITH value LIMIT %d
                  RETURN [count(CASE WHEN (value < %4$s) IS NOT NULL OR valueType(value) = valueType(%4$s) THEN 1 END),
                          min(valueType(value)), min(valueType(%4$s))] }[0]""".formatted(
                        pattern,
                        Conditions.property("x", filter.property()),
                        FILTER_SAMPLE,
                        questions.parameters().add(given)));
        return () -> {
            Value found = answer.get();
            if (found.get(0).asLong() == 0 && !found.get(1).isNull()) {
                throw new InvalidValuesException(
                        "The filter on '%s' has a %s, but the stored values are %s, so nothing would match. Give a value of the stored type."
                                .formatted(
                                        filter.property(),
                                        found.get(2).asString(),
                                        found.get(1).asString())
                                .replace(" NOT NULL", ""));
            }
        };
    }

    private static long idPages(KnownNames known, Calls calls, long nodes, long allNodes) {
        if (allNodes < LARGE_DATABASE || allNodes < 4 * nodes || known.hasFilters()) {
            return Math.min(nodes, allNodes / Footprint.IDS_PER_PAGE + 1);
        }
        Parameters parameters = new Parameters();
        String text = "MATCH (n) WHERE %s RETURN count(DISTINCT id(n) / %d)"
                .formatted(Conditions.member("n", known.nodes(), parameters), Footprint.IDS_PER_PAGE);
        return calls.single(parameters.statement(text)).get(0).asLong();
    }

    private static long sum(List<LongSupplier> counts) {
        return counts.stream().mapToLong(LongSupplier::getAsLong).sum();
    }

    private static <A, B> Map<String, B> mapValues(Map<String, A> map, Function<A, B> function) {
        return map.entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, entry -> function.apply(entry.getValue())));
    }
}
