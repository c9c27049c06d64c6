package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Selections as parameters, in which a statement looks up each element by its labels or type. The text is the same
 * however many they are, so the server plans it at once. Spelling them out runs faster, and is for a few.
 */
public final class SelectionTable {

    /** The most labels, properties or filters that a statement spells out. */
    static final int FEW = 16;

    /** Planning for one name takes about as long as reading this many elements. */
    private static final long ELEMENTS_PER_NAME = 2000;

    private final boolean ofNodes;
    private final List<Filter> filters;
    private final String byName;
    private final @Nullable String forAll;
    private final @Nullable String filtersOf;
    private final @Nullable String filterRows;

    private SelectionTable(
            boolean ofNodes, List<String> names, List<List<Filter>> filtersOfEach, Parameters parameters) {
        Map<String, List<Integer>> places = IntStream.range(0, names.size())
                .boxed()
                .collect(Collectors.groupingBy(names::get, HashMap::new, Collectors.toList()));
        List<Integer> all = places.remove(Projection.ALL);
        // A filter that many share travels once, since its value may be a long list.
        Map<Filter, Integer> numbers = new LinkedHashMap<>();
        List<List<Integer>> numbered = filtersOfEach.stream()
                .map(each -> each.stream()
                        .map(filter -> numbers.computeIfAbsent(filter, added -> numbers.size()))
                        .toList())
                .toList();
        this.ofNodes = ofNodes;
        this.filters = List.copyOf(numbers.keySet());
        this.byName = parameters.add(places);
        this.forAll = all == null ? null : parameters.add(all);
        this.filtersOf = filters.isEmpty() ? null : parameters.add(numbered);
        this.filterRows = filters.isEmpty()
                ? null
                : parameters.add(filters.stream()
                        .map(filter -> Map.of(
                                "property",
                                filter.property(),
                                "operator",
                                filter.operator().name(),
                                "value",
                                filter.value()))
                        .toList());
    }

    public static SelectionTable ofNodes(List<NodeSelection> selections, Parameters parameters) {
        return new SelectionTable(
                true,
                selections.stream().map(NodeSelection::label).toList(),
                selections.stream().map(NodeSelection::filters).toList(),
                parameters);
    }

    public static SelectionTable ofTypes(List<RelationshipSelection> selections, Parameters parameters) {
        return new SelectionTable(
                false,
                selections.stream().map(RelationshipSelection::type).toList(),
                selections.stream().map(RelationshipSelection::filters).toList(),
                parameters);
    }

    /** Returns an expression for the positions of the selections that take the element. */
    public String taking(String element) {
        if (filters.isEmpty()) {
            return naming(element);
        }
        String tests = filters.stream()
                .map(Filter::operator)
                .distinct()
                .sorted()
                .map(operator -> " WHEN '%s' THEN %s"
                        .formatted(
                                operator,
                                Conditions.test(element + "[gdsFilter.property]", operator, "gdsFilter.value")))
                .collect(Collectors.joining());
        return "[gdsAt IN %s WHERE all(gdsFilter IN [gdsNumber IN %s[gdsAt] | %s[gdsNumber]] WHERE CASE gdsFilter.operator%s END)]"
                .formatted(naming(element), filtersOf, filterRows, tests);
    }

    /** Returns clauses that give a row for each {@code filter} that applies to the element, with its {@code number} and the selection's position {@code at}. */
    String eachFilter(String element) {
        return "UNWIND %s AS at UNWIND %s[at] AS number WITH *, %s[number] AS filter"
                .formatted(naming(element), filtersOf, filterRows);
    }

    Filter filter(int number) {
        return filters.get(number);
    }

    /** Tells whether it is quicker to read all these stored elements than to plan for each of so many names. */
    static boolean isQuickerToScan(long stored, int names) {
        return stored <= ELEMENTS_PER_NAME * names;
    }

    /** Returns the names as alternatives for a pattern, with its colon, or nothing if all stored elements may as well be read. */
    static String anyOf(List<String> names, long stored) {
        return names.contains(Projection.ALL) || isQuickerToScan(stored, names.size())
                ? ""
                : names.stream().distinct().map(Identifiers::quote).collect(Collectors.joining("|", ":", ""));
    }

    /** The same as {@link #taking}, before their filters. */
    private String naming(String element) {
        if (!ofNodes) {
            return "(coalesce(%s[type(%s)], [])%s)".formatted(byName, element, forAll == null ? "" : " + " + forAll);
        }
        String start = forAll == null
                ? "[]"
                : "CASE WHEN %s THEN %s ELSE [] END".formatted(Conditions.hasLabel(element, Projection.ALL), forAll);
        return "reduce(gdsFound = %s, gdsLabel IN labels(%s) | gdsFound + coalesce(%s[gdsLabel], []))"
                .formatted(start, element, byName);
    }
}
