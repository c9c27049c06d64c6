package io.github.gdsspring.testserver;

import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.util.function.SingletonSupplier;
import org.testcontainers.DockerClientFactory;

/** Skips every test when the container is asked for and there is no Docker. JUnit finds it as a service. */
public final class DockerCondition implements ExecutionCondition {

    private static final SingletonSupplier<Boolean> DOCKER =
            SingletonSupplier.of(() -> DockerClientFactory.instance().isDockerAvailable());

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        return Boolean.getBoolean(ServerContainer.SWITCH) && !DOCKER.obtain()
                ? ConditionEvaluationResult.disabled(
                        "-D" + ServerContainer.SWITCH + " needs a Docker engine, and Testcontainers found none")
                : ConditionEvaluationResult.enabled("Docker is there, or not needed");
    }
}
