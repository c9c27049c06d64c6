package io.github.gdsspring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.autoconfigure.lock.Neo4jLockProvider;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.operations.GdsOperations;
import java.time.Duration;
import java.util.Optional;
import net.javacrumbs.shedlock.core.LockProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.driver.GraphDatabase;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.data.neo4j.core.transaction.Neo4jBookmarkManager;

/** The wiring, all of it while Neo4j is down. */
class GdsAutoConfigurationTest {

    private final ApplicationContextRunner runner = Contexts.serverDown();

    @Test
    @Timeout(25) // The driver's own retries take 30 seconds.
    void startsAndStopsWithEveryBean() {
        runner.run(context -> {
            assertThat(context)
                    .hasSingleBean(GdsGraphs.class)
                    .hasSingleBean(GdsMemoryGuard.class)
                    .hasSingleBean(GdsOperations.class)
                    .hasSingleBean(Neo4jBookmarkManager.class)
                    .hasSingleBean(Neo4jLockProvider.class);
            assertThat(context.getBean(MemoryBudget.class)).isEqualTo(MemoryBudget.defaults());
        });
    }

    @Test
    void canBeSwitchedOff() {
        runner.withPropertyValues("analytics.gds.enabled=false")
                .run(context -> assertThat(context.getBeanDefinitionNames())
                        .noneMatch(name -> name.startsWith("gds") || name.equals("neo4jLockProvider")));
    }

    @Test
    void backsOff() {
        MemoryBudget budget = MemoryBudget.defaults().withMaxOpenGraphs(1);
        LockProvider locks = lock -> Optional.empty();
        try (var driver = GraphDatabase.driver(Contexts.unusedUri())) {
            GdsGraphs graphs = GdsGraphs.builder(driver).withoutSweeper().build();
            runner.withBean("graphs", GdsGraphs.class, () -> graphs)
                    .withBean("guard", GdsMemoryGuard.class, graphs::guard)
                    .withBean("operations", GdsOperations.class, graphs::operations)
                    .withBean("budget", MemoryBudget.class, () -> budget)
                    .withBean("bookmarks", Neo4jBookmarkManager.class, Neo4jBookmarkManager::noop)
                    .withBean("locks", LockProvider.class, () -> locks)
                    .run(context -> assertThat(context)
                            .hasSingleBean(GdsGraphs.class)
                            .hasSingleBean(GdsMemoryGuard.class)
                            .hasSingleBean(GdsOperations.class)
                            .hasSingleBean(MemoryBudget.class)
                            .hasSingleBean(Neo4jBookmarkManager.class)
                            .hasSingleBean(LockProvider.class));
        }
    }

    @ParameterizedTest
    @CsvSource({"8GB", "8589934592"})
    void bindsTheBudget(String bytes) {
        runner.withPropertyValues(
                        "analytics.gds.max-estimated-bytes=" + bytes,
                        "analytics.gds.max-heap-share=0.25",
                        "analytics.gds.max-open-graphs=24",
                        "analytics.gds.admission-wait=5")
                .run(context -> assertThat(context.getBean(MemoryBudget.class))
                        .isEqualTo(new MemoryBudget(8L << 30, 0.25, 24, Duration.ofSeconds(5))));
    }

    @ParameterizedTest
    @CsvSource({"5,1", "10,2", "65,16", "-1,16"})
    void fitsTheOpenGraphsToThePool(int pool, int graphs) {
        runner.withPropertyValues("spring.neo4j.pool.max-connection-pool-size=" + pool)
                .run(context -> assertThat(context.getBean(MemoryBudget.class).maxOpenGraphs())
                        .isEqualTo(graphs));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            analytics.gds.max-estimated-bytes=0 | analytics.gds.max-estimated-bytes is 0B, but must be positive
            analytics.gds.max-heap-share=50 | analytics.gds.max-heap-share is 50.0, but must be above 0 and at most 1
            analytics.gds.max-heap-share=NaN | analytics.gds.max-heap-share is NaN
            analytics.gds.max-open-graphs=0 | analytics.gds.max-open-graphs is 0
            analytics.gds.max-open-graphs=25 | Lower it to 24, or raise spring.neo4j.pool.max-connection-pool-size to 101
            spring.neo4j.pool.max-connection-pool-size=4 | Raise it to at least 5
            analytics.gds.admission-wait=-1s | analytics.gds.admission-wait is
            analytics.gds.concurrency=0 | analytics.gds.concurrency is 0
            analytics.gds.timeout=0 | unset for no limit
            analytics.gds.lease-timeout=60ms | must be at least 1s
            analytics.gds.sweep.interval=0 | analytics.gds.sweep.interval is
            analytics.gds.jobs.max-running=0 | analytics.gds.jobs.max-running is 0
            analytics.gds.results.adopt=rank,,score | analytics.gds.results.adopt is [rank, , score]
            analytics.gds.connection.password=secret | needs both username and password
            analytics.gds.connection.uri=localhost:7687 | needs a scheme and a host
            """)
    void refusesBadValues(String property, String message) {
        runner.withPropertyValues(property)
                .run(context -> assertThat(context).getFailure().rootCause().hasMessageContaining(message));
    }

    @Test
    void namesTheDependencyOfAMissingEmbeddedServer() {
        runner.withClassLoader(new FilteredClassLoader("io.github.gdsspring.embedded"))
                .withPropertyValues("analytics.gds.embedded.enabled=true")
                .run(context -> assertThat(context)
                        .getFailure()
                        .hasMessageContaining("io.github.gdsspring:gds-spring-embedded"));
    }

    @Test
    void needsNoOptionalDependency() {
        runner.withClassLoader(new FilteredClassLoader(
                        "net.javacrumbs",
                        "io.micrometer.core",
                        "org.springframework.web",
                        "org.springframework.boot.health",
                        "org.springframework.boot.actuate"))
                .run(context ->
                        assertThat(context).hasSingleBean(GdsGraphs.class).doesNotHaveBean(LockProvider.class));
    }
}
