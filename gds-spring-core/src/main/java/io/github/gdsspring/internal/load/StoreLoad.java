package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.memory.Footprint;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.DatabaseNames;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Orientation;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/** Loads stored labels and types: natively where it can, by Cypher where values must be filtered or converted. */
final class StoreLoad implements Load {

    private static final Log log = LogFactory.getLog(StoreLoad.class);

    private final StoreProjection projection;
    private final Calls calls;
    private final boolean mayBeNative;
    private final KnownNames known;
    private final StoreSurvey survey;

    /** Known early only where it decides how to load; otherwise it is taken while the graph loads, if at all. */
    private final @Nullable Map<String, RelationshipSurvey> earlySurvey;

    StoreLoad(StoreProjection projection, Calls calls) {
        this(projection, calls, true);
    }

    private StoreLoad(StoreProjection projection, Calls calls, boolean mayBeNative) {
        this.mayBeNative = mayBeNative;
        this.projection = projection;
        this.calls = calls;
        this.known = KnownNames.of(projection, new DatabaseNames(calls));
        this.survey = StoreSurvey.of(known, calls);
        boolean hasDefaults = known.relationships().stream()
                .flatMap(selection -> selection.properties().stream())
                .anyMatch(property -> property.defaultValue() != null);
        this.earlySurvey =
                survey.nodes() > 0 && (known.hasFilters() || hasDefaults) ? RelationshipSurvey.of(known, calls) : null;
    }

    @Override
    public Forecast forecast() {
        long arcs = known.relationships().stream().mapToLong(this::arcs).sum();
        return new Forecast(new GraphSize(survey.nodes(), arcs), footprint(survey.nodes(), 1));
    }

    @Override
    public LoadedGraph into(HeldGraph graph) {
        graph.offer().requireLicensed(projection.readConcurrency());
        Forecast forecast = forecast();
        try (Reservation.Hold hold =
                graph.reservation().hold(forecast.footprint().loadingBytes(), Loading.describe(graph))) {
            if (survey.nodes() == 0) {
                graph.reservation().keep(forecast.footprint().keptBytes());
                return new LoadedGraph(graph, Loading.empty(graph), facts(Map.of()));
            }
            WeightCheck weights = new WeightCheck(graph, known, this::surveyRelationships);
            GraphSize size = load(graph, hold, weights);
            boolean hasGaps = isNative() && size.nodeCount() > 0 && hasGaps(graph, hold, weights);
            GraphFacts facts = facts(weights.findings());
            if (!hasGaps) {
                double share = (double) size.relationshipCount()
                        / Math.max(1, forecast.size().relationshipCount());
                graph.reservation().keep(footprint(size.nodeCount(), share).keptBytes());
                return new LoadedGraph(graph, size, facts);
            }
            graph.catalog().drop(graph.name(), null);
        }
        log.info(Loading.describe(graph) + " met a write that spoilt the graph, so it is loaded again through Cypher");
        // Cypher can leave out what is deleted while it loads, and has room for what is added.
        return new StoreLoad(projection, calls, false).into(graph);
    }

    private GraphSize load(HeldGraph graph, Reservation.Hold hold, WeightCheck weights) {
        if (!isNative() || earlySurvey != null || !WeightScreen.seesEveryFlaw(known)) {
            weights.beginSurvey();
        }
        try {
            return Loading.sizeOrEmpty(graph, Loading.run(graph, hold, statement()));
        } catch (InvalidValuesException unnamed) {
            // GDS does not say which property it could not read, and the survey does.
            weights.survey();
            throw unnamed;
        }
    }

    private boolean hasGaps(HeldGraph graph, Reservation.Hold hold, WeightCheck weights) {
        int threads = projection.readConcurrency();
        Overflow overflow = survey.overflow();
        return (overflow != null && overflow.mayHaveHappened(graph, hold, threads))
                || weights.findsGaps(hold, threads)
                || new Gaps(graph, hold).inNodeValues(known, survey);
    }

    private Map<String, RelationshipSurvey> surveyRelationships() {
        return earlySurvey != null ? earlySurvey : RelationshipSurvey.of(known, calls);
    }

    private Statement statement() {
        Statement statement =
                isNative() ? NativeStatement.of(known, survey) : FilteredStatement.of(known, survey, populated());
        return statement.with("gdsThreads", projection.readConcurrency());
    }

    private boolean isNative() {
        return mayBeNative
                && !known.hasFilters()
                && !known.lacksProperty()
                && !known.skipsLocks()
                && !known.relationships().isEmpty()
                && survey.valuesLoadNatively()
                && known.relationships().stream().noneMatch(this::needsDefaultForNan);
    }

    private boolean needsDefaultForNan(RelationshipSelection selection) {
        Map<String, RelationshipSurvey> surveys = earlySurvey;
        return surveys != null
                && selection.properties().stream()
                        .filter(property -> property.defaultValue() != null)
                        .anyMatch(property -> RelationshipSurvey.counts(surveys, selection, property)
                                        .nan()
                                > 0);
    }

    /** Returns the selections that have relationships between the projected nodes. */
    private List<RelationshipSelection> populated() {
        if (known.hasFilters()) {
            return known.relationships().stream()
                    .filter(selection -> arcs(selection) > 0)
                    .toList();
        }
        Questions questions = new Questions();
        List<Supplier<Value>> exists = known.relationships().stream()
                .map(selection -> questions.add("EXISTS { (source)-[%s]->(target) WHERE %s AND %s }"
                        .formatted(
                                Conditions.type(selection),
                                Conditions.member("source", known.nodes(), questions.parameters()),
                                Conditions.member("target", known.nodes(), questions.parameters()))))
                .toList();
        questions.ask(calls);
        return IntStream.range(0, exists.size())
                .filter(index -> exists.get(index).get().asBoolean())
                .mapToObj(known.relationships()::get)
                .toList();
    }

    private long arcs(RelationshipSelection selection) {
        RelationshipSurvey visited =
                earlySurvey == null || !known.hasFilters() ? null : earlySurvey.get(selection.name());
        long stored = visited != null ? visited.count() : survey.relationships().getOrDefault(selection.name(), 0L);
        return survey.nodes() == 0 ? 0 : stored * (selection.orientation() == Orientation.UNDIRECTED ? 2 : 1);
    }

    /** Prices the graph with this many nodes and this share of the relationships that were counted. */
    private Footprint footprint(long nodes, double share) {
        boolean isNative = isNative();
        Footprint total = (isNative ? Footprint.ofNativeNodes(nodes, survey.idPages()) : Footprint.ofCypherNodes(nodes))
                .plus(Footprint.ofLabels(nodes, known.nodes().size()));
        total = survey.allValues().map(values -> values.footprint(nodes)).reduce(total, Footprint::plus);
        for (RelationshipSelection selection : known.relationships()) {
            // With several types, the share says nothing about any one of them.
            long arcs = (long)
                    Math.ceil(arcs(selection) * (known.relationships().size() == 1 ? share : Math.max(1, share)));
            Footprint type = Footprint.ofType(
                    nodes, arcs, selection.properties().size(), projection.readConcurrency(), isNative);
            total = total.plus(
                    selection.flags().contains(RelationshipSelection.Flag.INDEX_INVERSE) ? type.plus(type) : type);
        }
        return total;
    }

    private GraphFacts facts(Map<String, RelationshipSurvey> surveys) {
        Map<String, Map<String, GraphFacts.Flaws>> labels = new HashMap<>();
        Set<String> readProperties = new HashSet<>();
        for (NodeSelection selection : projection.nodeSelections()) {
            Map<String, GraphFacts.Flaws> flaws = new HashMap<>();
            for (Property property : selection.properties()) {
                flaws.put(property.name(), GraphFacts.Flaws.NONE);
                readProperties.add(property.storedName());
            }
            survey.valuesOf(selection)
                    .forEach(values -> flaws.put(values.property().name(), values.flaws()));
            selection.filters().forEach(filter -> readProperties.add(filter.property()));
            labels.put(Conditions.inGraph(selection.name()), flaws);
        }
        Map<String, GraphFacts.Type> types = new HashMap<>();
        for (RelationshipSelection selection : projection.relationshipSelections()) {
            Map<String, GraphFacts.Flaws> flaws = new HashMap<>();
            for (Property property : selection.properties()) {
                GraphFacts.Flaws stored =
                        RelationshipSurvey.counts(surveys, selection, property).flaws(property.defaultValue());
                boolean hidesGaps =
                        isNative() && property.aggregation() == Aggregation.SUM && property.defaultValue() == null;
                flaws.put(property.name(), hidesGaps ? stored.inSumOf(property.storedName()) : stored);
            }
            types.put(
                    Conditions.inGraph(selection.name()),
                    new GraphFacts.Type(selection.orientation() == Orientation.UNDIRECTED, flaws));
        }
        Set<String> readTypes = projection.relationshipSelections().stream()
                .map(RelationshipSelection::type)
                .collect(Collectors.toSet());
        return new GraphFacts(labels, types, new GraphFacts.Reads(readProperties, readTypes), true);
    }
}
