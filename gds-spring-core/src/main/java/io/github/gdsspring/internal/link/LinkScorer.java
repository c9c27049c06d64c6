package io.github.gdsspring.internal.link;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.LinkFunctions;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.internal.store.NodeResolver;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.link.LinkMeasure;
import io.github.gdsspring.link.LinkScore;
import io.github.gdsspring.link.NodePair;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.neo4j.driver.Value;

/** Scores pairs of stored nodes. The functions read the database, so there is no graph and nothing to reserve. */
public record LinkScorer(LinkFunctions functions, Store store, LinkMeasure measure) {

    private static final int PAIRS_AT_ONCE = 20_000;
    private static final String UNKNOWN_NAME = "Every pair would score 0.";

    public List<LinkScore> score(List<NodePair> pairs) {
        Statement scoring = functions.scoring(measure.function()).with("argument", argument());
        List<LinkScore> scores = new ArrayList<>(pairs.size());
        functions.inTransaction(call -> {
            for (int start = 0; start < pairs.size(); start += PAIRS_AT_ONCE) {
                scores.addAll(
                        score(call, scoring, pairs.subList(start, Math.min(pairs.size(), start + PAIRS_AT_ONCE))));
            }
        });
        return scores;
    }

    private List<LinkScore> score(Call call, Statement scoring, List<NodePair> pairs) {
        Map<NodeRef, Long> ids = NodeResolver.require(
                store,
                pairs.stream()
                        .flatMap(pair -> Stream.of(pair.node1(), pair.node2()))
                        .distinct()
                        .toList());
        List<Long> first = pairs.stream().map(NodePair::node1).map(ids::get).toList();
        List<Long> second = pairs.stream().map(NodePair::node2).map(ids::get).toList();
        Value scores = call.inTransaction(scoring.with("first", first).with("second", second))
                .get(0)
                .get(0);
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

    /** Returns the function's third argument. Names are checked, since GDS scores every pair 0 for an unknown one. */
    private Object argument() {
        if (measure instanceof LinkMeasure.ByNeighbors byNeighbors) {
            Map<String, String> options =
                    new HashMap<>(Map.of("direction", byNeighbors.direction().name()));
            if (byNeighbors.type() != null) {
                options.put(
                        "relationshipQuery", store.names().require(NameKind.TYPE, byNeighbors.type(), UNKNOWN_NAME));
            }
            return options;
        }
        return store.names().require(NameKind.PROPERTY, ((LinkMeasure.ByCommunity) measure).property(), UNKNOWN_NAME);
    }
}
