package io.github.gdsspring;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Session;
import org.neo4j.driver.Transaction;
import org.neo4j.driver.exceptions.ClientException;

/** A heartbeat can be thrown the error of any other transaction that the server is ending at that moment. */
class LeaseNeighboursTest extends ServerTest {

    @Test
    void aLeaseOutlivesOtherTransactionsThatFail() {
        createAccounts();
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<?> neighbour = CompletableFuture.runAsync(() -> {
            while (!done.get()) {
                try (Session session = server.driver().session();
                        Transaction transaction = session.beginTransaction()) {
                    assertThatExceptionOfType(ClientException.class)
                            .isThrownBy(() -> transaction
                                    .run("UNWIND [0] AS n RETURN 1 / n")
                                    .consume());
                }
            }
        });

        try (ProjectedGraph graph = graphs.project("transfers", transfers())) {
            for (int i = 0; i < 40; i++) {
                assertThat(scores(graph.stream(degree()))).hasSize(7);
            }
        } finally {
            done.set(true);
            neighbour.join();
        }
    }
}
