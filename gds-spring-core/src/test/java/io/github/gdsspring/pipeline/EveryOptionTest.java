package io.github.gdsspring.pipeline;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.pipeline.Candidate.*;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.catalog.Sampling;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.ReflectionUtils;

/**
 * Sends every option of pipelines, candidates, predictions and samplers to the server, which refuses a key that it does
 * not know. Steps are found by reflection, so a new option in the spec is tested as it is.
 */
class EveryOptionTest extends ModelTest {

    private static final Set<String> NOT_OPTIONS =
            Set.of("step", "feature", "features", "candidate", "selectBy", "option");

    /** Arguments by the parameter's name, or by the step's for a range, where any value of the type would not do. */
    private static final Map<String, Object> ARGUMENTS = Map.ofEntries(
            entry("nodeLabels", "Person"),
            entry("targetNodeLabels", "Person"),
            entry("sourceNodeLabel", "Person"),
            entry("targetNodeLabel", "Person"),
            entry("relationshipTypes", "KNOWS"),
            entry("negativeRelationshipType", "AVOIDS"),
            entry("relationshipWeightProperty", "years"),
            entry("predictedProbabilityProperty", "odds"),
            entry("startNodes", NodeRef.of("Person", "key", 0)),
            entry("classWeights", List.of(1, 2)),
            entry("testFraction", 0.25),
            entry("threshold", 0.01),
            entry("minSplitSize", 5),
            entry("minSplitSize.from", 5),
            entry("minSplitSize.below", 7),
            entry("maxEpochs.from", 4),
            entry("maxEpochs.below", 6));

    @Test
    void nodeClassificationAndItsCandidates() {
        var pipeline = everyOption(Pipeline.nodeClassification("club")).features("traits");
        for (Classifier candidate : List.of(logisticRegression(), mlp(), randomForest())) {
            pipeline = pipeline.candidate(everyOption(candidate)).candidate(everyRange(candidate));
        }
        try (ProjectedGraph graph = graphs.project("people", people());
                NodeClassificationModel model = graph.train(pipeline)) {
            assertThat(model.trials()).hasSize(5);
            assertThat(graph.stream(everyOption(model.predict(), "predictedProbabilityProperty"))
                            .list())
                    .hasSize(60);
            assertThat(graph.write(everyOption(model.predict()), "guess").nodePropertiesWritten())
                    .isEqualTo(120);
        }
    }

    @Test
    void nodeRegressionAndItsCandidates() {
        // The pipeline is reproducible, so this step is sent with a seed for a sampling that it does not do.
        var pipeline = everyOption(Pipeline.nodeRegression("age"))
                .step(betweenness(), "unused")
                .features("traits");
        for (Regressor candidate : List.of(linearRegression(), randomForest())) {
            pipeline = pipeline.candidate(everyOption(candidate, "criterion")).candidate(everyRange(candidate));
        }
        try (ProjectedGraph graph = graphs.project("people", people());
                NodeRegressionModel model = graph.train(pipeline)) {
            assertThat(graph.stream(everyOption(model.predict())).list()).hasSize(60);
        }
    }

    @Test
    void linkPredictionWithEitherSourceOfNegatives() {
        run("MATCH (a:Person), (b:Person) WHERE b.key = a.key + 1 CREATE (a)-[:AVOIDS]->(b)");
        var pipeline = Pipeline.linkPrediction("KNOWS")
                .feature(LinkFeature.L2, "traits")
                .candidate(logisticRegression().maxEpochs(2));
        try (ProjectedGraph graph = graphs.project("people", people().relationships("AVOIDS", r -> r.undirected()));
                LinkPredictionModel given = graph.train(everyOption(pipeline, "negativeSamplingRatio"));
                LinkPredictionModel drawn = graph.train(everyOption(pipeline, "negativeRelationshipType"))) {
            String[] onlyPerNode = {"maxIterations", "deltaThreshold", "randomJoins", "initialSampler", "randomSeed"};
            assertThat(graph.stream(everyOption(given.predict(3), onlyPerNode)).list())
                    .hasSize(3);
            assertThat(graph.stream(everyOption(drawn.predictPerNode(2, 0.5), "threshold"))
                            .list())
                    .isNotEmpty();
        }
    }

    @Test
    void graphSage() {
        try (ProjectedGraph graph = graphs.project("people", people());
                GraphSageModel model = graph.train(everyOption(Pipeline.graphSage("traits")))) {
            assertThat(graph.write(everyOption(model.predict()), "embedding").nodePropertiesWritten())
                    .isEqualTo(60);
        }
    }

    @Test
    void samplers() {
        try (ProjectedGraph graph = graphs.project("people", people())) {
            for (Sampling sampling :
                    List.of(Sampling.randomWalkWithRestarts(0.25), Sampling.commonNeighbourAwareRandomWalk(0.25))) {
                try (ProjectedGraph sample = graph.catalog().sample("sample", everyOption(sampling))) {
                    assertThat(sample.catalog().describe().size().nodeCount()).isEqualTo(15);
                }
            }
        }
    }

    private static <T> T everyOption(T value, String... except) {
        return after(
                value,
                steps(value).filter(step -> !isRange(step) && !List.of(except).contains(step.getName())));
    }

    private static <T> T everyRange(T candidate) {
        return after(candidate, steps(candidate).filter(EveryOptionTest::isRange));
    }

    private static boolean isRange(Method step) {
        return step.getParameterCount() == 2
                && step.getParameters()[0].getName().equals("from");
    }

    private static Stream<Method> steps(Object value) {
        return Stream.of(value.getClass().getMethods())
                .filter(method -> method.getReturnType().isInstance(value) && !method.isBridge())
                .filter(method -> !Modifier.isStatic(method.getModifiers()) && !NOT_OPTIONS.contains(method.getName()));
    }

    @SuppressWarnings("unchecked") // A step returns the type of its receiver.
    private static <T> T after(T value, Stream<Method> steps) {
        Object changed = value;
        for (Method step : steps.toList()) {
            Object[] arguments = Stream.of(step.getParameters())
                    .map(parameter -> argument(step, parameter))
                    .toArray();
            changed = ReflectionUtils.invokeMethod(step, changed, arguments);
        }
        assertThat(changed).isNotEqualTo(value);
        return (T) changed;
    }

    private static Object argument(Method step, Parameter parameter) {
        Class<?> type = parameter.getType();
        if (type.isEnum()) {
            return type.getEnumConstants()[0];
        }
        Class<?> element = type.isArray() ? type.getComponentType() : type;
        boolean isEnd = parameter.getName().equals("below");
        Object anyNumber = element == double.class ? (isEnd ? "0.6" : "0.5") : (isEnd ? "4" : "2");
        Object value = ARGUMENTS.getOrDefault(
                (isRange(step) ? step.getName() + "." : "") + parameter.getName(),
                element.isPrimitive() ? anyNumber : null);
        return DefaultConversionService.getSharedInstance()
                .convert(Objects.requireNonNull(value, "Add an argument for " + parameter), type);
    }
}
