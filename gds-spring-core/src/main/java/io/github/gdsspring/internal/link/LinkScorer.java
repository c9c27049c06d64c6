package io.github.gdsspring.internal.link;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.AlgorithmUnavailableException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.run.NodeResolver;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.DatabaseNames;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.LinkScore;
import io.github.gdsspring.link.NodePair;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Scores pairs of stored nodes. The functions read the database, so there is no graph and nothing to reserve. */
public record LinkScorer(Calls calls, LinkMeasure measure) {

    private static final int PAIRS_AT_ONCE = 20_000;

    /** The function is alpha on some servers and not on others. */
    private static final Statement FIND = Statement.of("""
            SHOW FUNCTIONS YIELD name, isDeprecated WHERE name STARTS WITH 'gds.' AND name ENDS WITH $ending
            RETURN name ORDER BY isDeprecated, size(name)""");

    public List<LinkScore> score(List<NodePair> pairs) {
        Statement scoring = Statement.of("""
                UNWIND range(0, size($first) - 1) AS i
                WITH i, gds.util.asNode($first[i]) AS a, gds.util.asNode($second[i]) AS b
                RETURN collect(CASE WHEN a IS NOT NULL AND b IS NOT NULL THEN %s(a, b, $argument) END) AS scores""".formatted(function())).with("argument", argument());
        List<LinkScore> scores = new ArrayList<>(pairs.size());
        try (Call call = calls.read(Calls.ALL, id -> () -> {})) {
            // Begun before any id is read, so that none can pass to another node in the meantime.
            call.inTransaction(Statement.of("RETURN 1"));
            for (int start = 0; start < pairs.size(); start += PAIRS_AT_ONCE) {
                scores.addAll(
                        score(call, scoring, pairs.subList(start, Math.min(pairs.size(), start + PAIRS_AT_ONCE))));
            }
        }
        return scores;
    }

    private List<LinkScore> score(Call call, Statement scoring, List<NodePair> pairs) {
        Map<NodeRef, Long> ids = NodeResolver.require(
                calls,
                pairs.stream()
                        .flatMap(pair -> Stream.of(pair.node1(), pair.node2()))
                        .distinct()
                        .toList());
        Value scores = call.inTransaction(scoring.with(
                                "first",
                                pairs.stream()
                                        .map(pair -> ids.get(pair.node1()))
                                        .toList())
                        .with(
                                "second",
                                pairs.stream()
                                        .map(pair -> ids.get(pair.node2()))
                                        .toList()))
                .get(0)
                .get("scores");
        if (scores.size() < pairs.size()) {
            throw new NodeNotFoundException(
                    "A node of the pairs was deleted while they were being scored. Leave it out.");
        }
        return IntStream.range(0, pairs.size())
                .mapToObj(index -> finite(pairs.get(index), scores.get(index).asDouble()))
                .toList();
    }

    private LinkScore finite(NodePair pair, double score) {
        if (!Double.isFinite(score)) {
            throw new InvalidValuesException(
                    "%s of %s and %s divides by zero, since GDS counts a common neighbour's degree in the same direction. Use the direction BOTH, or commonNeighbors."
                            .formatted(measure.function(), pair.node1(), pair.node2()));
        }
        return new LinkScore(pair.node1(), pair.node2(), score);
    }

    private String function() {
        List<Record> found = calls.list(FIND.with("ending", ".linkprediction." + measure.function()));
        if (found.isEmpty()) {
            throw new AlgorithmUnavailableException(
                    "GDS on this server has no link prediction function %s, or the user may not call it."
                            .formatted(measure.function()));
        }
        return Identifiers.procedure(found.get(0).get(0).asString());
    }

    /** GDS scores every pair 0 for a name that does not exist. */
    private Object argument() {
        if (measure instanceof LinkMeasure.ByNeighbors byNeighbors) {
            String type = byNeighbors.type();
            String direction = byNeighbors.direction().name();
            return type == null
                    ? Map.of("direction", direction)
                    : Map.of("direction", direction, "relationshipQuery", known(NameKind.TYPE, type));
        }
        return known(NameKind.PROPERTY, ((LinkMeasure.ByCommunity) measure).property());
    }

    private String known(NameKind kind, String name) {
        DatabaseNames names = new DatabaseNames(calls);
        if (!names.has(kind, name)) {
            throw names.unknown(kind, name, "Every pair would score 0.");
        }
        return name;
    }
}
