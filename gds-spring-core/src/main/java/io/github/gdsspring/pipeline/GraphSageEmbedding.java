package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.AlgorithmSpec;
import io.github.gdsspring.algorithm.AlgorithmSpec.Column;
import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.EmbeddingRows;
import io.github.gdsspring.algorithm.EmbeddingSummaries;
import io.github.gdsspring.algorithm.Preview;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.lang.CheckReturnValue;

/** Gives each node a vector from a GraphSAGE model. Its columns are {@code nodeId} and {@code embedding}. */
@Preview(Preview.Tier.BETA)
public final class GraphSageEmbedding extends Prediction<GraphSageEmbedding>
        implements Algorithm.Streams<EmbeddingRows.Row>,
                Algorithm.MutatesProperty<EmbeddingSummaries.MutateSummary>,
                Algorithm.WritesProperty<EmbeddingSummaries.WriteSummary>,
                EmbeddingRows,
                EmbeddingSummaries {

    private static final AlgorithmSpec SPEC = new AlgorithmSpec(
            "gds.beta.graphSage",
            List.of(Column.of("nodeId", Kind.NODE, Role.SOURCE), Column.of("embedding", Kind.OTHER, Role.RESULT)),
            Set.of(AlgorithmSpec.Trait.ROW_PER_NODE),
            Set.of());

    GraphSageEmbedding(Model model, Map<String, Object> own, boolean reproducible) {
        super(SPEC, GraphSageEmbedding::new, model, own, reproducible);
    }

    /** Runs on the nodes with any of these labels, instead of those of the training. */
    @CheckReturnValue
    public GraphSageEmbedding nodeLabels(String... labels) {
        return with(Options.of(Options.LABELS, labels));
    }

    /** Sets the number of nodes in a batch, by default 100. */
    @CheckReturnValue
    public GraphSageEmbedding batchSize(int batchSize) {
        return with(Bounds.POSITIVE.one("batchSize", batchSize));
    }

    /** Sets the number of threads that write. */
    @CheckReturnValue
    public GraphSageEmbedding writeConcurrency(int writeConcurrency) {
        return with(Bounds.POSITIVE.one("writeConcurrency", writeConcurrency));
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

    @Override
    Map<String, Object> trainedLabels() {
        return Map.of("nodeLabels", model().inputs().nodeLabels());
    }
}
