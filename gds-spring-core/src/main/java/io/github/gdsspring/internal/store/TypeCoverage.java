package io.github.gdsspring.internal.store;

import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * What the count store proves about a projection. Of a wide one it judges only the large types.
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
        boolean allTypes = !types.add(Projection.ALL);

        BatchedQuery query = new BatchedQuery();
        TypeCounts counts = new TypeCounts(query, labels, types, store::relationshipCount);
        query.ask(store.calls());
        counts.askOfLargeTypes(store.calls());

        types.removeIf(
                type -> type.equals(Projection.ALL) || !(waived.contains(type) || counts.liesWithinLabels(type)));
        return new TypeCoverage(types, counts.hasOnly(types) || (allTypes && counts.liesWithinLabels(Projection.ALL)));
    }
}
