package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.server.GdsErrors;
import io.github.gdsspring.publish.Shape;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** One mode of an algorithm, checked against a graph and ready to be priced and sent. */
public sealed class AlgorithmCall implements RowCall permits PredictionCall {

    private final LoadedGraph graph;
    private final Algorithm algorithm;
    private final CheckedRequest checked;

    AlgorithmCall(LoadedGraph graph, Algorithm algorithm, CheckedRequest checked) {
        this.graph = graph;
        this.algorithm = algorithm;
        this.checked = checked;
    }

    public Algorithm algorithm() {
        return algorithm;
    }

    /** Returns the configuration, with nodes as their ids. */
    public Map<String, Object> configuration() {
        return checked.configuration();
    }

    @Override
    public String procedure() {
        return checked.request().procedure();
    }

    @Override
    public StreamColumns columns() {
        return StreamColumns.of(algorithm, graph.engineGraph().capabilities());
    }

    @Override
    public Shape shape() {
        long nodes = graph.size().nodeCount();
        boolean hasRowPerNode = algorithm.spec().has(Trait.ROW_PER_NODE);
        long otherRows = algorithm.spec().has(Trait.TOP_K_PER_NODE)
                ? nodes * Math.min(nodes, Pricing.topK(configuration()))
                : Long.MAX_VALUE;
        return new Shape(
                hasRowPerNode ? nodes : otherRows,
                hasRowPerNode,
                configuration().containsKey("topN") || configuration().containsKey("bottomN"),
                Pricing.number(configuration(), "embeddingDimension", 0));
    }

    @Override
    public boolean isEmpty() {
        return checked.isEmpty();
    }

    @Override
    public Subgraph subgraph() {
        return Subgraph.of(graph, checked.request().filters());
    }

    @Override
    public long zeroVectors() {
        return checked.zeroVectors();
    }

    /** Also makes the checks that read the graph's values, since those need the memory too. */
    @Override
    public MemoryHold reserve() {
        MemoryHold hold = awaitMemory();
        boolean passed = false;
        try {
            checkValues(hold);
            passed = true;
            return hold;
        } finally {
            if (!passed) {
                hold.close();
            }
        }
    }

    @Override
    public Statement yielding(String aliases) {
        return statement().followedBy(" YIELD " + aliases);
    }

    @Override
    public <T extends @Nullable Object> T explained(Supplier<T> step) {
        try {
            return step.get();
        } catch (NodeNotInGraphException failure) {
            LongPredicate isMissing = GdsErrors.missingNodes(failure);
            List<NodeRef> missing = checked.nodes().entrySet().stream()
                    .filter(node -> isMissing.test(node.getValue()))
                    .map(Map.Entry::getKey)
                    .sorted(Comparator.comparing(NodeRef::toString))
                    .toList();
            if (missing.isEmpty()) {
                throw failure;
            }
            throw new NodeNotInGraphException(
                    graph.keys() != null
                            ? "A filter or sample left %s out of the graph '%s'.".formatted(missing, graph.prefix())
                            : "In the database, but not in the graph '%s': %s. Either newer than the projection, or left out by a filter."
                                    .formatted(
                                            graph.prefix(), StringUtils.collectionToDelimitedString(missing, " and ")),
                    failure);
        }
    }

    Statement statement() {
        return EngineGraph.call(procedure(), configuration());
    }

    long price() {
        return isEmpty()
                ? 0
                : explained(() -> Pricing.onGraph(graph, procedure(), configuration(), Pricing.hasLevels(algorithm)));
    }

    MemoryHold awaitMemory() {
        return graph.engineGraph().reserve(price(), "Running " + procedure() + " on");
    }

    void checkValues(MemoryHold hold) {
        new ValueChecks(graph, checked, hold).apply();
    }
}
