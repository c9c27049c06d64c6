package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.server.Waits;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Learns the flaws of one load's weights. A survey of the store is slow, so it is taken only if the screen cannot do. */
final class WeightCheck {

    private final HeldGraph graph;
    private final KnownNames known;
    private final Supplier<Map<String, RelationshipSurvey>> surveyor;

    private @Nullable CompletableFuture<Map<String, RelationshipSurvey>> survey;

    WeightCheck(HeldGraph graph, KnownNames known, Supplier<Map<String, RelationshipSurvey>> surveyor) {
        this.graph = graph;
        this.known = known;
        this.surveyor = surveyor;
    }

    /** Has the survey taken while the graph loads. */
    void beginSurvey() {
        if (survey == null) {
            survey = CompletableFuture.supplyAsync(surveyor, graph.instance()::background);
        }
    }

    /** Takes the survey, which throws for a weight that is not a number. */
    Map<String, RelationshipSurvey> survey() {
        beginSurvey();
        return findings();
    }

    /** Returns what the survey found, or nothing if none was needed. */
    Map<String, RelationshipSurvey> findings() {
        return survey == null ? Map.of() : Waits.await(survey, graph::check);
    }

    /** Tells whether a natively loaded graph lacks a weight that the store does not. */
    boolean findsGaps(Reservation.Hold hold, int threads) {
        List<WeightScreen.Weight> flawed = WeightScreen.flawed(graph, hold, known, threads);
        Gaps gaps = new Gaps(graph, hold);
        return (!flawed.isEmpty() && gaps.inWeights(flawed, survey())) || gaps.inMinima(known);
    }
}
