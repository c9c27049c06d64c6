package io.github.gdsspring.internal.load;

import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.projection.Projection;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/**
 * Looks for nodes that a native load had no room for. GDS counts the labels first and silently stops at that many nodes,
 * so each one that joins meanwhile, with a reused id or by a new label, can push out one that was there all along.
 *
 * @param highestId that of the labels before the load; a node beyond it is new, and may be left out
 */
record Overflow(KnownNames known, long highestId) {

    /** Answers null where there is room for all: under filters, which load by Cypher, and for all labels. */
    static Supplier<@Nullable Overflow> ask(Questions questions, KnownNames known) {
        if (known.nodes().isEmpty()
                || known.hasFilters()
                || known.nodes().stream().anyMatch(nodes -> nodes.label().equals(Projection.ALL))) {
            return () -> null;
        }
        Supplier<Value> highest =
                questions.add("COLLECT { MATCH (n) WHERE %s WITH n ORDER BY n DESC LIMIT 1 RETURN id(n) }[0]"
                        .formatted(Conditions.member("n", known.nodes(), questions.parameters())));
        return () -> new Overflow(known, highest.get().asLong(-1));
    }

    boolean mayHaveHappened(HeldGraph graph, Reservation.Hold hold, int threads) {
        return threads == 1 ? lacksLastNode(graph, hold) : differsFromStore(graph, hold);
    }

    /** One thread loads in the order of ids, so the last node vouches for all. GDS checks where a walk starts. */
    private boolean lacksLastNode(HeldGraph graph, Reservation.Hold hold) {
        Parameters parameters = new Parameters();
        String text = """
                %s WITH n ORDER BY n DESC LIMIT 1
                CALL gds.randomWalk.stats($gdsGraph, {sourceNodes: [id(n)], walksPerNode: 1, walkLength: 2,
                  concurrency: 1, logProgress: false}) YIELD computeMillis
                RETURN count(*)""".formatted(oldNodes(parameters));
        try {
            Loading.run(graph, hold, parameters.statement(text));
            return false;
        } catch (NodeNotInGraphException lacking) {
            return true;
        }
    }

    private boolean differsFromStore(HeldGraph graph, Reservation.Hold hold) {
        Parameters parameters = new Parameters();
        String text = """
                RETURN COLLECT { %s RETURN [count(*), sum(id(n))] } <> COLLECT {
                  CALL gds.degree.stream($gdsGraph, {concurrency: 1, logProgress: false}) YIELD nodeId WHERE nodeId <= %s
                  RETURN [count(*), sum(nodeId)] }""".formatted(oldNodes(parameters), parameters.add(highestId));
        return Loading.run(graph, hold, parameters.statement(text)).get(0).asBoolean();
    }

    private String oldNodes(Parameters parameters) {
        return "MATCH (n) WHERE %s AND id(n) <= %s"
                .formatted(Conditions.member("n", known.nodes(), parameters), parameters.add(highestId));
    }
}
