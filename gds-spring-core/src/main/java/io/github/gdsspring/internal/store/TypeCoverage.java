package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * What the count store proves about a projection, in one round trip and without visiting a relationship.
 *
 * @param harmlessTypes types that are waived, or of which every relationship is projected
 * @param isClosed whether the projected nodes have relationships of no other type
 */
public record TypeCoverage(Set<String> harmlessTypes, boolean isClosed) {

    public static TypeCoverage of(Projection projection, Set<String> waived, Store store) {
        if (!(projection instanceof StoreProjection stored)) {
            return new TypeCoverage(waived, false);
        }
        List<NodeSelection> labels = stored.nodeSelections();
        Set<String> types = new TreeSet<>(waived);
        stored.relationshipSelections().stream()
                .filter(selection -> selection.filters().isEmpty())
                .map(RelationshipSelection::type)
                .forEach(types::add);
        boolean allTypes = types.remove(Projection.ALL);

        BatchedQuery query = new BatchedQuery();
        Map<String, TypeCounts> byType = new HashMap<>();
        types.forEach(type -> byType.put(type, TypeCounts.ask(query, labels, ":" + Identifiers.quote(type))));
        TypeCounts all = TypeCounts.ask(query, labels, "");
        query.ask(store.calls());

        byType.entrySet()
                .removeIf(type ->
                        !waived.contains(type.getKey()) && !type.getValue().liesWithinLabels());
        boolean nothingElse = IntStream.range(0, labels.size())
                .allMatch(label -> all.touching(label)
                        == byType.values().stream()
                                .mapToLong(counts -> counts.touching(label))
                                .sum());
        return new TypeCoverage(byType.keySet(), nothingElse || (allTypes && all.liesWithinLabels()));
    }
}
