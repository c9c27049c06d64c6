package io.github.gdsspring.test;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;

/** Runs test classes that are meant to fail. */
final class Scenarios {

    /** Why such a class is disabled, so that an IDE does not run it by itself. */
    static final String MEANT_TO_FAIL = "It is meant to fail, and its enclosing class runs it";

    private Scenarios() {}

    /** Runs the tests in the order of their names, and returns each one's failure. */
    static Map<String, Optional<Throwable>> run(Class<?> tests) {
        Map<String, Optional<Throwable>> failures = new TreeMap<>();
        EngineTestKit.engine("junit-jupiter")
                .configurationParameter(
                        MethodOrderer.DEFAULT_ORDER_PROPERTY_NAME, MethodOrderer.MethodName.class.getName())
                .configurationParameter("junit.jupiter.conditions.deactivate", "org.junit.*DisabledCondition")
                .selectors(selectClass(tests))
                .execute()
                .testEvents()
                .finished()
                .stream()
                .forEach(event -> failures.put(
                        event.getTestDescriptor().getDisplayName().replaceFirst("\\(.*", ""),
                        event.getRequiredPayload(TestExecutionResult.class).getThrowable()));
        return failures;
    }
}
