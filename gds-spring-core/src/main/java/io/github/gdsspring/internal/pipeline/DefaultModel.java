package io.github.gdsspring.internal.pipeline;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.graph.OpenModel;
import io.github.gdsspring.pipeline.ClassificationMetric;
import io.github.gdsspring.pipeline.GraphSageModel;
import io.github.gdsspring.pipeline.LinkPredictionModel;
import io.github.gdsspring.pipeline.Model;
import io.github.gdsspring.pipeline.NodeClassificationModel;
import io.github.gdsspring.pipeline.NodeRegressionModel;
import io.github.gdsspring.pipeline.PipelineSpec;
import io.github.gdsspring.pipeline.RegressionMetric;
import io.github.gdsspring.pipeline.Scores;
import io.github.gdsspring.pipeline.SupervisedModel;
import io.github.gdsspring.pipeline.Trial;
import java.time.Duration;
import java.util.List;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** A model as the server described it at the end of its training. */
abstract class DefaultModel implements Model {

    final Trained trained;

    private DefaultModel(Trained trained) {
        this.trained = trained;
    }

    /** Reads the answer, and refuses a model whose training diverged. */
    static DefaultModel of(Trained trained) {
        return switch (trained.pipeline().kind()) {
            case LINK_PREDICTION -> new LinkPredictor(trained);
            case NODE_CLASSIFICATION -> new NodeClassifier(trained);
            case NODE_REGRESSION -> new NodeRegressor(trained);
            case GRAPH_SAGE -> new GraphSage(trained);
        };
    }

    @Override
    public final String name() {
        return trained.open().name();
    }

    @Override
    public final PipelineSpec pipeline() {
        return trained.pipeline();
    }

    @Override
    public final Inputs inputs() {
        return trained.inputs();
    }

    @Override
    public final Duration trainingTime() {
        return Duration.ofMillis(trained.answer().get("trainMillis").asLong());
    }

    @Override
    public final boolean isOpen() {
        return trained.open().isOpen();
    }

    @Override
    public final void close() {
        trained.open().close();
    }

    @Override
    public final String toString() {
        return "Model[" + name() + "]";
    }

    private static void requireFinite(double figure, String what) {
        if (!Double.isFinite(figure)) {
            throw new InvalidValuesException(
                    "The training diverged: its %s is %s. Lower the learningRate, or bring the values to a common scale with scaleProperties."
                            .formatted(what, figure));
        }
    }

    /** The outcome of a training. The metrics are those that were asked for, of which the first picked the winner. */
    record Trained(OpenModel open, PipelineSpec pipeline, Inputs inputs, List<String> metrics, Record answer) {

        Value info(String key) {
            return answer.get("modelInfo").get(key);
        }
    }

    private abstract static class Supervised extends DefaultModel implements SupervisedModel {

        private final List<Trial> trials;
        private final Trial best;

        Supervised(Trained trained) {
            super(trained);
            String selecting = trained.metrics().get(0);
            Value selection = trained.answer().get("modelSelectionStats");
            this.trials = selection.get("modelCandidates").asList(candidate -> Metrics.trial(candidate, selecting));
            this.best = trials.get(selection.get("bestTrial").asInt() - 1);
            requireFinite(Metrics.scores(trained.info("metrics"), selecting).test(), selecting);
        }

        final Scores scoresOf(String metric) {
            return Metrics.scores(trained.info("metrics"), metric);
        }

        @Override
        public final Trial bestTrial() {
            return best;
        }

        @Override
        public final List<Trial> trials() {
            return trials;
        }
    }

    private static final class LinkPredictor extends Supervised implements LinkPredictionModel {

        LinkPredictor(Trained trained) {
            super(trained);
        }

        @Override
        public Scores aucpr() {
            return scoresOf(Metrics.AUCPR);
        }
    }

    private static final class NodeClassifier extends Supervised implements NodeClassificationModel {

        NodeClassifier(Trained trained) {
            super(trained);
        }

        @Override
        public List<Long> classes() {
            return trained.info("classes").asList(Value::asLong);
        }

        @Override
        public Scores scores(ClassificationMetric metric) {
            if (!trained.metrics().contains(metric.name())) {
                throw Metrics.unknown(metric.name(), classes());
            }
            return scoresOf(metric.name());
        }
    }

    private static final class NodeRegressor extends Supervised implements NodeRegressionModel {

        NodeRegressor(Trained trained) {
            super(trained);
        }

        @Override
        public Scores scores(RegressionMetric metric) {
            return scoresOf(metric.name());
        }
    }

    private static final class GraphSage extends DefaultModel implements GraphSageModel {

        private final List<Double> losses;

        GraphSage(Trained trained) {
            super(trained);
            this.losses = trained.info("metrics").get("epochLosses").asList(Value::asDouble);
            losses.forEach(loss -> requireFinite(loss, "loss"));
        }

        @Override
        public boolean didConverge() {
            return trained.info("metrics").get("didConverge").asBoolean();
        }

        @Override
        public List<Double> epochLosses() {
            return losses;
        }
    }
}
