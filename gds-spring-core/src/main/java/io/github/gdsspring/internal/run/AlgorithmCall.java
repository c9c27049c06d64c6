package io.github.gdsspring.internal.run;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.publish.Shape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** One mode of an algorithm, checked against a graph and ready to be priced and sent. It serves one run. */
public sealed class AlgorithmCall implements RowCall permits PredictionCall, CallOnCopy {

    private final RequestChecks checks;
    private final LoadedGraph graph;
    private final Algorithm algorithm;
    private final CheckedRequest checked;
    private @Nullable StandIn standIn;

    AlgorithmCall(RequestChecks checks, Algorithm algorithm, CheckedRequest checked) {
        this.checks = checks;
        this.graph = checks.graph();
        this.algorithm = algorithm;
        this.checked = checked;
    }

    public Algorithm algorithm() {
        return algorithm;
    }

    /** Tells whether it runs on a copy of the graph, from which a mutate's result is slow to carry over. */
    public boolean runsOnCopy() {
        return this instanceof CallOnCopy;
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
        return sent().isEmpty();
    }

    @Override
    public Subgraph subgraph() {
        return Subgraph.of(graph, checked.request().filters());
    }

    @Override
    public long zeroVectors() {
        return checked.zeroVectors();
    }

    @Override
    public NumberChecks numberChecks() {
        return new NumberChecks(checks, algorithm);
    }

    /** Also makes the checks that read the graph's relationships, since those need the memory too. */
    @Override
    public MemoryHold reserve() {
        MemoryHold hold = awaitMemory();
        boolean passed = false;
        try {
            prepare(hold);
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
    public boolean switchToStandIn(MemoryHold hold) {
        if (standIn != null) {
            return false;
        }
        standIn = StandIn.after(checks, algorithm.spec(), checked, hold).orElse(null);
        return standIn != null;
    }

    @Override
    public <T extends @Nullable Object> T explained(Supplier<T> step) {
        try {
            return step.get();
        } catch (NodeNotInGraphException failure) {
            throw MissingNodes.explain(graph, checked, failure);
        }
    }

    /** Returns the same call on a copy of the graph that lacks the deleted nodes. */
    public AlgorithmCall withoutDeletedNodes() {
        return new CallOnCopy(checks, algorithm, checked, true);
    }

    /** Sends the call of a mode that gives a summary, and returns that. */
    Map<String, Value> summary(MemoryHold hold, Function<Statement, List<Record>> send) {
        Map<String, Value> summary = new LinkedHashMap<>();
        try {
            if (!isEmpty()) {
                explained(() -> send.apply(statement())).forEach(row -> summary.putAll(row.asMap(value -> value)));
            }
        } catch (GdsCallFailedException failure) {
            if (!switchToStandIn(hold)) {
                throw failure;
            }
            return summary(hold, send);
        }
        if (standIn != null) {
            summary.putAll(standIn.figures());
        }
        return NumberChecks.withDefinedModularity(summary);
    }

    Statement statement() {
        return graph.engineGraph().own(EngineGraph.call(sent().request().procedure(), sent().configuration()));
    }

    long price() {
        if (isEmpty()) {
            return 0;
        }
        long running =
                explained(() -> Pricing.onGraph(graph, procedure(), configuration(), Pricing.hasLevels(algorithm)));
        return Math.max(running, ValueChecks.price(graph, checked.request()));
    }

    MemoryHold awaitMemory() {
        return graph.engineGraph().reserve(price(), "Running " + procedure() + " on");
    }

    void prepare(MemoryHold hold) {
        new ValueChecks(checks, checked, hold).apply();
    }

    /** Completes a mutate that GDS has finished, and tells whether the graph was put together anew for that. */
    boolean afterMutate(MemoryHold hold) {
        return algorithm.spec().has(Trait.SUFFIXES_PROPERTIES) && new HubScores(graph, checked).mend();
    }

    LoadedGraph graph() {
        return graph;
    }

    private CheckedRequest sent() {
        return standIn == null ? checked : standIn.request();
    }
}
