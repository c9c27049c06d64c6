package io.github.gdsspring.test;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.operations.GdsStatus;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.springframework.context.ApplicationContext;
import org.springframework.test.context.junit.jupiter.SpringExtension;

/** Prepares the server before each test, and looks for leaked graphs after it. */
final class GdsTestExtension implements BeforeEachCallback, AfterEachCallback {

    /** A graph whose work was cancelled is dropped in the background, a moment after its {@code close()}. */
    private static final Duration DROP_GRACE = Duration.ofSeconds(2);

    @Override
    public void beforeEach(ExtensionContext test) {
        ApplicationContext context = SpringExtension.getApplicationContext(test);
        OwnServer server = context.getBean(OwnServer.class);
        dropGraphs(context);
        dropForgottenModels(context);
        server.dropModelsExcept(() -> all(context, GdsGraphs.class).stream()
                .flatMap(graphs -> graphs.operations().status().graphs().stream())
                .map(GdsStatus.Graph::name)
                .collect(Collectors.toSet()));
        server.wipe();
        all(context, TestState.class).forEach(TestState::reset);
        Fixtures.of(test).forEach(location -> Fixtures.load(context, location, server));
        // A standing graph may have refreshed itself from half of the data.
        cancelGraphs(context);
    }

    @Override
    public void afterEach(ExtensionContext test) throws InterruptedException {
        ApplicationContext context = SpringExtension.getApplicationContext(test);
        // A job that is still running has not leaked its graph, but must not run on into the next test.
        all(context, GdsJobs.class).forEach(GdsJobs::cancelAll);
        try {
            List<String> leaked = awaitLeaks(context.getBean(OwnServer.class));
            if (!leaked.isEmpty()) {
                AssertionError failure = new AssertionError(
                        "The test leaked %s: %s. Project in try-with-resources, or drop what you project by hand. A graph that is meant to stay is a StandingGraph."
                                .formatted(
                                        leaked.size() == 1 ? "a graph" : leaked.size() + " graphs",
                                        String.join(", ", leaked)));
                leaked.forEach(name -> GraphOrigins.ALL.placeOf(name).ifPresent(failure::addSuppressed));
                throw failure;
            }
        } finally {
            GraphOrigins.ALL.forgetPlaces();
            dropGraphs(context);
        }
    }

    private static List<String> awaitLeaks(OwnServer server) throws InterruptedException {
        long start = System.nanoTime();
        while (true) {
            List<String> left = server.graphNames().stream()
                    .filter(name -> !GraphOrigins.ALL.isStanding(name))
                    .toList();
            if (left.isEmpty() || System.nanoTime() - start > DROP_GRACE.toNanos()) {
                return left;
            }
            Thread.sleep(50);
        }
    }

    /** Standing graphs go too. Their next read projects them again, from the next test's data. */
    private static void dropGraphs(ApplicationContext context) {
        cancelGraphs(context);
        context.getBean(OwnServer.class).dropGraphs();
    }

    /** A bean may keep a model on purpose. Only the collector can tell that from one that a test has lost. */
    private static void dropForgottenModels(ApplicationContext context) {
        for (GdsGraphs graphs : all(context, GdsGraphs.class)) {
            if (graphs.operations().reservedBytes() > 0) {
                System.gc();
                graphs.operations().sweep();
            }
        }
    }

    private static void cancelGraphs(ApplicationContext context) {
        all(context, GdsGraphs.class).forEach(graphs -> graphs.operations().cancelAll());
    }

    private static <T> Collection<T> all(ApplicationContext context, Class<T> type) {
        return context.getBeansOfType(type).values();
    }
}
