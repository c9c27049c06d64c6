package io.github.gdsspring.internal.pipeline;

import io.github.gdsspring.error.GdsCallFailedException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.pipeline.Candidate;
import io.github.gdsspring.pipeline.ClassificationMetric;
import io.github.gdsspring.pipeline.PipelineSpec;
import io.github.gdsspring.pipeline.RegressionMetric;
import io.github.gdsspring.pipeline.Scores;
import io.github.gdsspring.pipeline.Trial;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.neo4j.driver.Value;

/** Asks for all metrics of a kind of pipeline, and reads them from the server's answer. */
final class Metrics {

    static final String AUCPR = "AUCPR";

    private Metrics() {}

    /** Returns their names. The first picks the best candidate. */
    static List<String> toAsk(PipelineSpec pipeline, List<Long> classes) {
        List<String> all = switch (pipeline.kind()) {
            case LINK_PREDICTION -> List.of(AUCPR);
            case NODE_REGRESSION ->
                Stream.of(RegressionMetric.values()).map(Enum::name).toList();
            case NODE_CLASSIFICATION ->
                Stream.concat(
                                Stream.of(
                                        ClassificationMetric.ACCURACY,
                                        ClassificationMetric.F1_WEIGHTED,
                                        ClassificationMetric.F1_MACRO),
                                classes.stream()
                                        .flatMap(id -> Stream.of(
                                                ClassificationMetric.precision(id),
                                                ClassificationMetric.recall(id),
                                                ClassificationMetric.f1(id))))
                        .map(ClassificationMetric::name)
                        .toList();
            case GRAPH_SAGE -> List.of();
        };
        Set<String> ordered = new LinkedHashSet<>();
        if (pipeline.options().get("metrics") instanceof List<?> chosen) {
            for (Object metric : chosen) {
                if (!all.contains(metric.toString())) {
                    throw unknown(metric.toString(), classes);
                }
                ordered.add(metric.toString());
            }
        }
        ordered.addAll(all);
        return List.copyOf(ordered);
    }

    static InvalidOptionException unknown(String metric, List<Long> classes) {
        return new InvalidOptionException("There is no metric %s for this model%s."
                .formatted(metric, classes.isEmpty() ? "" : ", whose classes are " + classes));
    }

    static Scores scores(Value metrics, String name) {
        Value metric = metrics.get(key(name));
        return new Scores(
                metric.get("test").asDouble(), metric.get("outerTrain").asDouble(), folds(metric.get("validation")));
    }

    static Trial trial(Value candidate, String selecting) {
        Map<String, Object> parameters =
                new HashMap<>(candidate.get("parameters").asMap());
        String method = String.valueOf(parameters.remove("methodName"));
        Value metric = candidate.get("metrics").get(key(selecting));
        return new Trial(method(method), parameters, folds(metric.get("train")), folds(metric.get("validation")));
    }

    private static Candidate.Method method(String name) {
        return switch (name) {
            case "LogisticRegression" -> Candidate.Method.LOGISTIC_REGRESSION;
            case "LinearRegression" -> Candidate.Method.LINEAR_REGRESSION;
            case "RandomForest" -> Candidate.Method.RANDOM_FOREST;
            case "MultilayerPerceptron" -> Candidate.Method.MLP;
            default -> throw new GdsCallFailedException("The server trained an unknown kind of model: " + name);
        };
    }

    private static Scores.Folds folds(Value folds) {
        return new Scores.Folds(
                folds.get("avg").asDouble(),
                folds.get("min").asDouble(),
                folds.get("max").asDouble());
    }

    /** What is asked for as {@code F1(class=2)} is reported as {@code F1_class_2}. */
    private static String key(String name) {
        return name.replace("(class=", "_class_").replace(")", "");
    }
}
