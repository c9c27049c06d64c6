package io.github.gdsspring.internal.engine;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.pipeline.Candidate;
import io.github.gdsspring.pipeline.LinkFeature;
import io.github.gdsspring.pipeline.PipelineSpec;
import io.github.gdsspring.pipeline.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Builds a pipeline in the server's catalog, in one round trip. */
public final class PipelineStatement {

    private final Parameters parameters = new Parameters();
    private final List<String> calls = new ArrayList<>();
    private final String namespace;
    private final ServerCapabilities capabilities;
    private final String name;

    private PipelineStatement(String namespace, ServerCapabilities capabilities, String name) {
        this.namespace = namespace;
        this.capabilities = capabilities;
        this.name = name;
    }

    public static Statement of(PipelineSpec pipeline, String name, ServerCapabilities capabilities) {
        PipelineStatement statement = new PipelineStatement(pipeline.kind().namespace(), capabilities, name);
        statement.call("create");
        for (Step step : pipeline.steps()) {
            Map<String, Object> options = new HashMap<>(step.options());
            options.put("mutateProperty", step.property());
            options.put("contextNodeLabels", step.contextNodeLabels());
            options.put("contextRelationshipTypes", step.contextRelationshipTypes());
            statement.call("addNodeProperty", step.algorithm().spec().procedure(Algorithm.Mode.MUTATE), options);
        }
        for (PipelineSpec.Feature feature : pipeline.features()) {
            LinkFeature combiner = feature.combiner();
            if (combiner == null) {
                statement.call("selectFeatures", feature.nodeProperties());
            } else {
                statement.call("addFeature", combiner.name(), Map.of("nodeProperties", feature.nodeProperties()));
            }
        }
        pipeline.candidates().forEach(candidate -> statement.call(adder(candidate.method()), candidate.parameters()));
        statement.call("configureSplit", pipeline.split());
        statement.call("configureAutoTuning", pipeline.tuning());
        return statement.parameters.statement(String.join("\n", statement.calls) + "\nRETURN 1");
    }

    private static String adder(Candidate.Method method) {
        return switch (method) {
            case LOGISTIC_REGRESSION -> "addLogisticRegression";
            case LINEAR_REGRESSION -> "addLinearRegression";
            case RANDOM_FOREST -> "addRandomForest";
            case MLP -> "addMLP";
        };
    }

    private void call(String action, Object... arguments) {
        // Some procedures of a beta pipeline are alpha.
        String own = namespace + "." + action;
        String procedure = capabilities.has(own) ? own : own.replace(".beta.", ".alpha.");
        capabilities.require(procedure);
        String values = Stream.concat(Stream.of(name), Stream.of(arguments))
                .map(parameters::add)
                .collect(Collectors.joining(", "));
        calls.add("CALL %s(%s) YIELD name AS done%d".formatted(procedure, values, calls.size()));
    }
}
