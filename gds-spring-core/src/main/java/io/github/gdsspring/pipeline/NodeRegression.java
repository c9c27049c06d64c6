package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.Preview;
import io.github.gdsspring.result.StoredNode;
import io.github.gdsspring.result.Yield;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gives each node a number. Its columns are {@code nodeId} and {@code predictedValue}. */
@Preview(Preview.Tier.ALPHA)
public final class NodeRegression extends NodePrediction<NodeRegression>
        implements Algorithm.Streams<NodeRegression.Row>, Algorithm.MutatesProperty<NodeRegression.MutateSummary> {

    private static final AlgorithmSpec SPEC = new AlgorithmSpec(
            "gds.alpha.pipeline.nodeRegression.predict",
            List.of(
                    Column.of("nodeId", Kind.NODE, Role.SOURCE),
                    Column.of("predictedValue", Kind.NUMBER, Role.SCORE, Role.RESULT)),
            Set.of(AlgorithmSpec.Trait.ROW_PER_NODE),
            Set.of());

    NodeRegression(Model model, Map<String, Object> own, boolean reproducible) {
        super(SPEC, NodeRegression::new, model, own, reproducible);
    }

    @Override
    public Class<Row> rowType() {
        return Row.class;
    }

    @Override
    public Class<MutateSummary> mutateSummaryType() {
        return MutateSummary.class;
    }

    /**
     * A node's number.
     *
     * @param node the node
     * @param predictedValue the model's answer
     */
    public record Row(@Yield("nodeId") StoredNode node, double predictedValue) {}

    /**
     * What mutate added.
     *
     * @param nodePropertiesWritten the number of values
     * @param computeMillis the time spent on steps and prediction
     * @param mutateMillis the time spent adding to the projected graph
     */
    public record MutateSummary(long nodePropertiesWritten, long computeMillis, long mutateMillis) {}
}
