package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.Assembly;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.projection.Projection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A call that GDS would get wrong on a part of the graph. It runs on a copy of just that part, which lasts as long as the call's
 * memory. What a mutate adds to the copy is then carried over.
 */
final class CallOnCopy extends AlgorithmCall {

    private static final int MANY_TYPES = 8;

    private final RequestChecks checks;
    private final LoadedGraph graph;
    private final CheckedRequest checked;
    private final boolean dropsDeletedNodes;

    private @Nullable AlgorithmCall onCopy;

    CallOnCopy(RequestChecks checks, Algorithm algorithm, CheckedRequest checked, boolean dropsDeletedNodes) {
        super(checks, algorithm, checked);
        this.dropsDeletedNodes = dropsDeletedNodes;
        this.checks = checks;
        this.graph = checks.graph();
        this.checked = checked;
    }

    static boolean isNeeded(LoadedGraph graph, Request request) {
        boolean addsRelationships =
                request.mode() == Mode.MUTATE && request.options().containsKey(Mutation.TYPE);
        boolean needsAllLabels =
                request.has(Trait.NEEDS_ALL_LABELS) || (addsRelationships && !request.has(Trait.MUTATES_UNDER_LABELS));
        return (needsAllLabels && leavesLabelsOut(graph, request)) || mergesTypes(graph, request);
    }

    @Override
    public boolean isEmpty() {
        return onCopy == null ? super.isEmpty() : onCopy.isEmpty();
    }

    @Override
    public boolean switchToStandIn(MemoryHold hold) {
        return onCopy().switchToStandIn(hold);
    }

    @Override
    Statement statement() {
        return onCopy().statement();
    }

    @Override
    long price() {
        Request request = checked.request();
        return super.price()
                + (leavesLabelsOut(graph, request) ? graph.copyBytes() : 0)
                + (mergesTypes(graph, request) || dropsDeletedNodes ? Assembly.bytes(assembled()) : 0)
                + (request.mode() == Mode.MUTATE ? Rebuild.price(graph) : 0);
    }

    /** GDS's buffers for each type are most of the price of a small graph's copy. */
    @Override
    MemoryHold awaitMemory() {
        int types = graph.schema().types().size();
        String why = types > MANY_TYPES
                ? ", with buffers for each of %d types that Projection.ALL would load as one,".formatted(types)
                : "";
        return graph.engineGraph().reserve(price(), "Running %s on a copy%s of".formatted(procedure(), why));
    }

    @Override
    void prepare(MemoryHold hold) {
        Request request = checked.request();
        Map<String, Object> options = new HashMap<>(checked.configuration());
        options.remove(Subgraph.LABELS);
        List<String> types = subgraph().types();
        options.put(Subgraph.TYPES, types);
        LoadedGraph part = graph;
        if (leavesLabelsOut(graph, request)) {
            EngineGraph copy = graph.engineGraph().newScratch(hold);
            copy.run(
                    CatalogStatements.COPYING,
                    hold,
                    CatalogStatements.filter(graph.name(), subgraph().labels()));
            part = graph.partIn(copy);
        }
        boolean merges = mergesTypes(graph, request);
        if (merges || dropsDeletedNodes) {
            List<String> weights = List.copyOf(request.weights());
            List<Assembly.Type> used = Assembly.Type.of(part.name(), part.schema()).stream()
                    .filter(type -> types.contains(type.name()))
                    .map(type -> new Assembly.Type(
                            type.graph(),
                            type.name(),
                            merges ? types.get(0) : type.name(),
                            !merges && type.undirected(),
                            weights))
                    .toList();
            List<Assembly.NodeProperty> read = Assembly.NodeProperty.of(part.name(), part.schema()).stream()
                    .filter(property -> request.nodeProperties().contains(property.name()))
                    .toList();
            EngineGraph copy = graph.engineGraph().newScratch(hold);
            new Assembly(
                            part.name(),
                            part.schema().labels().keySet(),
                            read,
                            used,
                            dropsDeletedNodes || request.mode() == Mode.WRITE)
                    .into(copy, hold);
            part = graph.partIn(copy);
            options.put(Subgraph.TYPES, merges ? types.subList(0, 1) : types);
        }
        RequestChecks ofPart = new RequestChecks(part, checks.store(), checks.defaults());
        onCopy = new AlgorithmCall(ofPart, algorithm(), ofPart.check(request.withOptions(options)));
        onCopy.prepare(hold);
    }

    @Override
    boolean afterMutate(MemoryHold hold) {
        EngineGraph copy = onCopy().graph().engineGraph();
        LoadedGraph part = graph.partIn(copy);
        List<Assembly.NodeProperty> properties = Assembly.NodeProperty.of(copy.name(), part.schema()).stream()
                .filter(property -> graph.schema().kindOf(property.name()) == null)
                .map(property -> new Assembly.NodeProperty(
                        copy.name(), property.name(), subgraph().labelFilter()))
                .toList();
        List<Assembly.Type> types = Assembly.Type.of(copy.name(), part.schema()).stream()
                .filter(type -> type.name().equals(configuration().get(Mutation.TYPE)))
                .toList();
        long arcs = types.isEmpty()
                ? 0
                : (long) part.queries()
                        .sumOfWeights(
                                List.of(Projection.ALL), List.of(types.get(0).name()), null);
        boolean addsAny = arcs > 0 || !properties.isEmpty();
        if (addsAny) {
            new Rebuild(graph, hold).adding(properties, types, arcs);
        }
        return addsAny;
    }

    /** Returns the graph's schema with only the types and weights that an assembled copy gets. */
    private GraphSchema assembled() {
        GraphSchema whole = graph.schema();
        Map<String, GraphSchema.Type> types = subgraph().types().stream()
                .limit(mergesTypes(graph, checked.request()) ? 1 : Long.MAX_VALUE)
                .collect(Collectors.toMap(
                        name -> name,
                        name -> new GraphSchema.Type(false, checked.request().weights())));
        return new GraphSchema(whole.size(), whole.labels(), types);
    }

    private AlgorithmCall onCopy() {
        return Objects.requireNonNull(onCopy, "The call's memory has not been reserved");
    }

    private static boolean leavesLabelsOut(LoadedGraph graph, Request request) {
        return request.filters().containsKey(Subgraph.LABELS)
                && !Subgraph.of(graph, request.filters())
                        .labels()
                        .containsAll(graph.schema().labels().keySet());
    }

    private static boolean mergesTypes(LoadedGraph graph, Request request) {
        if (!request.has(Trait.NEEDS_ONE_TYPE) && !request.has(Trait.COMPARES_NEIGHBOURS)) {
            return false;
        }
        Subgraph part = Subgraph.of(graph, request.filters());
        // GDS counts a neighbour once for each type that leads to it. Types that end at different nodes need no copy.
        LongSupplier shared = () -> graph.queries().countSharedTargets(part.labelFilter(), part.types());
        return part.types().size() > 1
                && (request.has(Trait.NEEDS_ONE_TYPE) || graph.remember(List.of("shared targets", part), shared) > 0);
    }
}
