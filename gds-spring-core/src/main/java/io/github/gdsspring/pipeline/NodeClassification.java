package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.Preview;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.result.StoredNode;
import io.github.gdsspring.result.Yield;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.lang.CheckReturnValue;

/** Gives each node a class. Its columns are {@code nodeId}, {@code predictedClass} and {@code predictedProbabilities}. */
@Preview(Preview.Tier.BETA)
public final class NodeClassification extends NodePrediction<NodeClassification>
        implements Algorithm.Streams<NodeClassification.Row>,
                Algorithm.MutatesProperty<NodeClassification.MutateSummary>,
                Algorithm.WritesProperty<NodeClassification.WriteSummary> {

    private static final String IN_ROWS = "includePredictedProbabilities";
    private static final String STORED = "predictedProbabilityProperty";
    private static final AlgorithmSpec SPEC = new AlgorithmSpec(
            "gds.beta.pipeline.nodeClassification.predict",
            List.of(
                    Column.of("nodeId", Kind.NODE, Role.SOURCE),
                    Column.of("predictedClass", Kind.NUMBER, Role.RESULT),
                    Column.of("predictedProbabilities", Kind.OTHER)),
            Set.of(AlgorithmSpec.Trait.ROW_PER_NODE),
            Set.of());

    NodeClassification(Model model, Map<String, Object> own, boolean reproducible) {
        super(SPEC, NodeClassification::new, model, own, reproducible);
    }

    /** Gives each row the probability of each class, in the order of the model's {@code classes()}. */
    @CheckReturnValue
    public NodeClassification includePredictedProbabilities() {
        return with(Options.of(IN_ROWS, true));
    }

    /** Makes mutate and write store the probability of each class too, under this name. */
    @CheckReturnValue
    public NodeClassification predictedProbabilityProperty(String property) {
        return with(Options.of(STORED, Options.name(STORED, property)));
    }

    /** Sets the number of threads that write. */
    @CheckReturnValue
    public NodeClassification writeConcurrency(int writeConcurrency) {
        return with(Bounds.POSITIVE.one("writeConcurrency", writeConcurrency));
    }

    @Override
    public Map<String, Object> options(Mode mode) {
        if (mode == Mode.STREAM && own().containsKey(STORED)) {
            throw new InvalidOptionException(
                    "Option '" + STORED + "' is for mutate and write: remove it for stream, estimate and replace");
        }
        return mode == Mode.STREAM ? super.options(mode) : Options.without(super.options(mode), IN_ROWS);
    }

    @Override
    public Class<Row> rowType() {
        return Row.class;
    }

    @Override
    public Class<MutateSummary> mutateSummaryType() {
        return MutateSummary.class;
    }

    @Override
    public Class<WriteSummary> writeSummaryType() {
        return WriteSummary.class;
    }

    /**
     * A node's class.
     *
     * @param node the node
     * @param predictedClass its likeliest class
     * @param predictedProbabilities null unless they were asked for
     */
    public record Row(
            @Yield("nodeId") StoredNode node,
            long predictedClass,
            @Nullable List<Double> predictedProbabilities) {}

    /**
     * What mutate added.
     *
     * @param nodePropertiesWritten the number of values
     * @param computeMillis the time spent on steps and prediction
     * @param mutateMillis the time spent adding to the projected graph
     */
    public record MutateSummary(long nodePropertiesWritten, long computeMillis, long mutateMillis) {}

    /**
     * What write stored.
     *
     * @param nodePropertiesWritten the number of values
     * @param computeMillis the time spent on steps and prediction
     * @param writeMillis the time spent writing to the database
     */
    public record WriteSummary(long nodePropertiesWritten, long computeMillis, long writeMillis) {}
}
