package io.github.gdsspring.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.BatchesFailedException;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.projection.Projection;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BatchExamplesTest extends ExamplesTest {

    private final ComponentBatches batches = ComponentBatches.of(
            Projection.nodes("Account", "Payment").relationships("FROM", "TO"),
            WorkItems.of("Payment").identifiedBy("id"));

    @BeforeEach
    void createPayments() {
        server.wipe();
        server.run("""
                CREATE (a:Account {balance: 500}), (b:Account {balance: 0}),
                       (a)<-[:FROM]-(:Payment {id: 'p1', amount: 300, timestamp: 1})-[:TO]->(b),
                       (b)<-[:FROM]-(:Payment {id: 'p2', amount: 100, timestamp: 2})-[:TO]->(a)""");
    }

    @Test
    void runsAStatement() {
        var batches = ComponentBatches.of(
                Projection.nodes("Account", "Payment").relationships("FROM", "TO"),
                WorkItems.of("Payment").where("item.booked IS NULL").orderBy("timestamp"));

        BatchReport report = graphs.runBatches("payments", batches, BatchWork.cypher("""
                MATCH (payer)<-[:FROM]-(item)-[:TO]->(payee)
                SET payer.balance = payer.balance - item.amount, payee.balance = payee.balance + item.amount, item.booked = true"""));

        assertThat(report.committedItems()).isEqualTo(2);
        assertThat(column("MATCH (a:Account) RETURN a.balance")).containsExactlyInAnyOrder(300L, 200L);
    }

    record Payment(String id, long amount) {}

    @Test
    void runsACallback() {
        graphs.runBatches("payments", batches, batch -> {
            for (Payment payment : batch.items(Payment.class)) {
                batch.run(
                        "MATCH (p:Payment {id: $id}) SET p.fee = $fee",
                        Map.of("id", payment.id(), "fee", fee(payment)));
            }
        });

        assertThat(column("MATCH (p:Payment) RETURN p.fee ORDER BY p.id")).containsExactly(3L, 1L);
    }

    @Test
    void finishesAfterARepair() {
        server.run("MATCH (p:Payment {id: 'p2'}) SET p.amount = 0");
        BatchWork work = BatchWork.cypher("SET item.share = 600 / item.amount");

        try {
            graphs.runBatches("payments", batches, work);
        } catch (BatchesFailedException failure) {
            failure.getReport().failures().forEach(this::repair);
            graphs.runBatches("payments", batches.unfinishedIn(failure.getReport()), work);
        }

        assertThat(column("MATCH (p:Payment) RETURN p.share ORDER BY p.id")).containsExactly(2L, 600L);
    }

    private static long fee(Payment payment) {
        return payment.amount() / 100;
    }

    private void repair(BatchReport.Failure failure) {
        server.run("MATCH (p:Payment {amount: 0}) WHERE p.id IN $ids SET p.amount = 1", Map.of("ids", failure.items()));
    }
}
