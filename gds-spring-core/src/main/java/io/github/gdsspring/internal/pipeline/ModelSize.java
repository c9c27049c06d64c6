package io.github.gdsspring.internal.pipeline;

import io.github.gdsspring.internal.option.TuningRange;
import io.github.gdsspring.pipeline.Candidate;
import io.github.gdsspring.pipeline.Model;
import io.github.gdsspring.pipeline.PipelineSpec;
import io.github.gdsspring.pipeline.SupervisedModel;
import java.util.List;
import java.util.Map;

/** Estimates the heap that a model takes, which GDS does not report. */
record ModelSize(TrainingExamples examples, long features) {

    private static final long BASE_BYTES = 64 << 10;
    private static final long TREE_NODE_BYTES = 64;

    /** Prices what GDS's estimates leave out: they guess the number of features, and nothing prices a regressor. */
    long whileTraining(PipelineSpec pipeline) {
        long largest = pipeline.candidates().stream()
                .mapToLong(candidate -> of(candidate.method(), candidate.parameters()))
                .max()
                .orElse(0);
        return capped(examples.count() * (24.0 + 8 * features) + largest);
    }

    long of(Model model) {
        return model instanceof SupervisedModel supervised
                ? of(supervised.bestTrial().method(), supervised.bestTrial().parameters())
                : ofGraphSage(model.pipeline().options());
    }

    private long of(Candidate.Method method, Map<String, Object> parameters) {
        long outputs = Math.max(2, examples.classes().size());
        double bytes = switch (method) {
            case LOGISTIC_REGRESSION, LINEAR_REGRESSION -> 8.0 * (features + 1) * outputs;
            case RANDOM_FOREST -> {
                double leaves = Math.min(
                        (double) examples.count(), Math.pow(2, most(parameters, "maxDepth", Integer.MAX_VALUE)));
                yield 2 * leaves * TREE_NODE_BYTES * most(parameters, "numberOfDecisionTrees", 100);
            }
            case MLP -> {
                double weights = 0;
                double inputs = (double) features;
                for (Object layer : list(parameters, "hiddenLayerSizes", List.of(100))) {
                    double size = ((Number) layer).doubleValue();
                    weights += (inputs + 1) * size;
                    inputs = size;
                }
                yield 8 * (weights + (inputs + 1) * outputs);
            }
        };
        return capped(BASE_BYTES + bytes);
    }

    /** A layer has at most three matrices. */
    private long ofGraphSage(Map<String, Object> options) {
        double dimension = most(options, "embeddingDimension", 64);
        double inputs = Math.max(dimension, Math.max((double) features, most(options, "projectedFeatureDimension", 0)));
        int layers = list(options, "sampleSizes", List.of(25, 10)).size();
        return capped(BASE_BYTES + 3 * 8 * inputs * dimension * layers);
    }

    private static long capped(double bytes) {
        return (long) Math.min(bytes, 0x1p60);
    }

    private static List<?> list(Map<String, Object> parameters, String key, List<?> byDefault) {
        return parameters.get(key) instanceof List<?> given ? given : byDefault;
    }

    private static double most(Map<String, Object> parameters, String key, double byDefault) {
        return TuningRange.end(parameters.get(key), byDefault);
    }
}
