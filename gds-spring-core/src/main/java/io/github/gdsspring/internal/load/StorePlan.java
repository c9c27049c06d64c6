package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.engine.Footprint;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.WeightProbe;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.GraphOrigin;
import io.github.gdsspring.internal.store.InvalidValueCounts;
import io.github.gdsspring.internal.store.KnownNames;
import io.github.gdsspring.internal.store.RelationshipSurvey;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Orientation;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How stored labels and types are to be loaded, and what that costs.
 *
 * @param relationships their survey, where the plan depends on it: under filters, and for weights with a default
 * @param isNative false if the load needs Cypher: to filter or convert values, to leave out the library's nodes, or because GDS
 *     would refuse an unknown property, an awkward name or a projection without a type
 */
record StorePlan(
        StoreProjection projection,
        StoreSurvey survey,
        @Nullable RelationshipSurvey relationships,
        boolean isNative) {

    static StorePlan make(StoreProjection projection, Store store, boolean mayBeNative) {
        StoreSurvey survey = StoreSurvey.take(projection, store);
        KnownNames known = survey.known();
        List<KnownNames.Weight> withDefault = known.weights().stream()
                .filter(weight -> weight.property().defaultValue() != null)
                .toList();
        RelationshipSurvey relationships = survey.nodes() > 0 && (known.hasFilters() || !withDefault.isEmpty())
                ? RelationshipSurvey.take(known, store)
                : null;
        boolean isNative = mayBeNative
                && !known.hasFilters()
                && !known.lacksProperty()
                && !known.skipsOwnNodes()
                && !known.relationships().isEmpty()
                && known.relationships().stream().noneMatch(StorePlan::hasAwkwardName)
                && survey.valuesLoadNatively()
                // GDS gives a weight its default where it is absent, but not where it is NaN.
                && (relationships == null
                        || withDefault.stream()
                                .allMatch(weight -> relationships.of(weight).nan() == 0));
        return new StorePlan(projection, survey, relationships, isNative);
    }

    Load.Forecast forecast() {
        GraphSize size = new GraphSize(survey.nodes(), mostArcs());
        return new Load.Forecast(size, footprint(survey.nodes(), 1));
    }

    long keptBytes(GraphSize loaded) {
        return footprint(loaded.nodeCount(), (double) loaded.relationshipCount() / Math.max(1, mostArcs()))
                .keptBytes();
    }

    /** Returns the most that the graph gets of a type. An undirected relationship is two arcs. */
    long arcs(RelationshipSelection selection) {
        Map<String, Long> counts =
                relationships != null && survey.known().hasFilters() ? relationships.counts() : survey.relationships();
        long stored = survey.nodes() == 0 ? 0 : counts.getOrDefault(selection.name(), 0L);
        return selection.orientation() == Orientation.UNDIRECTED ? 2 * stored : stored;
    }

    GraphFacts facts(RelationshipSurvey weights) {
        Map<String, Map<String, InvalidValueCounts>> labels = new HashMap<>();

        for (NodeSelection selection : projection.nodeSelections()) {
            Map<String, InvalidValueCounts> invalid = new HashMap<>();
            for (Property property : selection.properties()) {
                invalid.put(property.name(), InvalidValueCounts.NONE);
            }
            survey.valuesOf(selection)
                    .forEach(values -> invalid.put(values.property().name(), values.invalid()));

            labels.put(GraphSchema.nameOf(selection.name()), invalid);
        }
        Map<String, GraphFacts.Type> types = new HashMap<>();

        for (RelationshipSelection selection : projection.relationshipSelections()) {
            Map<String, InvalidValueCounts> invalid = new HashMap<>();
            for (Property property : selection.properties()) {
                invalid.put(
                        property.name(),
                        weights.of(new KnownNames.Weight(selection, property)).invalid(property.defaultValue()));
            }
            types.put(
                    GraphSchema.nameOf(selection.name()),
                    new GraphFacts.Type(
                            selection.orientation() == Orientation.UNDIRECTED, invalid, selection.mergesParallel()));
        }
        return new GraphFacts(labels, types, GraphOrigin.of(projection), true);
    }

    /** GDS takes a type's name for a format when it logs a native load, and the checks after one cannot name a padded weight. */
    private static boolean hasAwkwardName(RelationshipSelection type) {
        return type.name().contains("%")
                || type.properties().stream().map(Property::name).anyMatch(name -> !WeightProbe.canName(name));
    }

    private long mostArcs() {
        return survey.known().relationships().stream().mapToLong(this::arcs).sum();
    }

    /** Prices the graph with this many nodes and this share of the relationships that were counted. */
    private Footprint footprint(long nodes, double share) {
        KnownNames known = survey.known();
        Footprint total = (isNative ? Footprint.ofNativeNodes(nodes, survey.idPages()) : Footprint.ofCypherNodes(nodes))
                .plus(Footprint.ofLabels(nodes, known.nodes().size()));
        total = survey.allValues()
                .map(values -> Footprint.ofNodeProperty(nodes, values))
                .reduce(total, Footprint::plus);
        // With several types, the share says nothing about any one of them.
        double shareOfEach = known.relationships().size() == 1 ? share : Math.max(1, share);
        for (RelationshipSelection selection : known.relationships()) {
            long arcs = (long) Math.ceil(arcs(selection) * shareOfEach);
            Footprint type = Footprint.ofType(
                    nodes, arcs, selection.properties().size(), projection.readConcurrency(), isNative);
            total = total.plus(
                    selection.flags().contains(RelationshipSelection.Flag.INDEX_INVERSE) ? type.plus(type) : type);
        }
        return total;
    }
}
