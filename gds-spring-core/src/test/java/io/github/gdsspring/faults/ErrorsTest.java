package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.memory.MemoryBudget;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Driver;
import org.neo4j.driver.async.AsyncSession;

/** Clean-up on a real driver that stops answering or throws an Error, as it does when the heap is full. */
@Tag("slow")
class ErrorsTest extends FaultTest {

    private final AtomicInteger errors = new AtomicInteger();
    private final Set<Object> held = ConcurrentHashMap.newKeySet();
    private volatile boolean sessionsHang;

    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS};
    }

    private GdsGraphs failing() {
        return closedAfterTest(GdsGraphs.builder(decorate(Driver.class, server.driver()))
                .withoutSweeper()
                .leaseTimeout(Duration.ofSeconds(3))
                .budget(MemoryBudget.defaults().withMaxOpenGraphs(1))
                .build());
    }

    private <T> T decorate(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> {
                    if (method.getDeclaringClass() != Object.class
                            && errors.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
                        throw new InternalError("made by the test");
                    }
                    if (sessionsHang
                            && method.getName().equals("closeAsync")
                            && self instanceof AsyncSession
                            && held.contains(real)) {
                        return new CompletableFuture<>();
                    }
                    if (method.getName().equals("beginTransactionAsync")) {
                        held.add(real);
                    }
                    Object result = method.invoke(real, arguments);
                    return result instanceof AsyncSession session ? decorate(AsyncSession.class, session) : result;
                }));
    }

    @Test
    void cleanUpIsResumedAfterErrorsOnTheWorkers() {
        GdsGraphs instance = failing();
        try (ProjectedGraph graph = instance.project("first", transfers())) {
            errors.set(4);
        }

        try (ProjectedGraph next = instance.project("next", transfers())) {
            assertThat(server.graphNames()).containsExactly(next.name());
        }
    }

    @Test
    void aLeaseThatTheDriverNeverEndsIsEndedOnTheServer() {
        GdsGraphs instance = failing();
        try (ProjectedGraph graph = instance.project("first", transfers())) {
            sessionsHang = true;
        }

        await().atMost(Duration.ofSeconds(30))
                .until(() -> column("SHOW TRANSACTIONS YIELD metaData WHERE metaData.gdsSpring IS NOT NULL RETURN 1")
                        .isEmpty());
        sessionsHang = false;
        instance.project("next", transfers()).close();
    }
}
