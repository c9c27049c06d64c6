package io.github.gdsspring.test;

import static com.example.fraud.FraudDetection.TRANSFERS;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.fraud.FraudDetection;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.JobState;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;
import org.springframework.scheduling.config.ScheduledTaskHolder;
import org.springframework.transaction.support.TransactionSynchronizationManager;

/** A repeated test passes the second time only if the first left nothing behind. */
class IsolationTest extends FraudSlice {

    @Autowired
    FraudDetection job;

    @RepeatedTest(2)
    void forgetsDataSchemaAndHandWrittenPipelines() {
        assertThat(column("MATCH (n) RETURN DISTINCT labels(n)[0]")).containsExactly("Account");

        client.query("CREATE (:Stray)").run();
        client.query("CREATE INDEX stray FOR (n:Stray) ON (n.x)").run();
        client.query("CALL gds.beta.pipeline.nodeClassification.create('by-hand')")
                .run();
    }

    @RepeatedTest(2)
    void forgetsResultRecordsButKeepsTheirConstraint(RepetitionInfo repetition) {
        assertThat(graphs.results().list()).isEmpty();
        if (repetition.getCurrentRepetition() > 1) {
            assertThat(column("SHOW CONSTRAINTS YIELD name")).contains("gds_spring_result");
        }

        job.detect();

        assertThat(graphs.results().find("communityId")).isPresent();
    }

    @RepeatedTest(2)
    void forgetsALockThatWasNeverReleased(@Autowired LockProvider locks) {
        var lock = new LockConfiguration(Instant.now(), "fraud", Duration.ofHours(1), Duration.ZERO);
        assertThat(locks.lock(lock)).isPresent();

        job.detect();

        assertThat(assigned()).as("skipped while locked").isZero();
    }

    @RepeatedTest(2)
    void stopsAJobThatIsStillRunningAndCallsItNoLeak(@Autowired GdsJobs jobs) throws InterruptedException {
        CountDownLatch projected = new CountDownLatch(1);
        var endless = jobs.start("endless", () -> {
            try (ProjectedGraph graph = graphs.project("endless", TRANSFERS)) {
                projected.countDown();
                new CountDownLatch(1).await();
                return graph.name();
            }
        });

        assertThat(projected.await(2, TimeUnit.MINUTES)).isTrue();
        assertThat(endless.status().state()).isEqualTo(JobState.RUNNING);
    }

    @Test
    void runsAJobAgainAtOnceDespiteLockAtLeastFor() {
        job.detect();
        client.query("MATCH (a:Account) REMOVE a.communityId").run();

        job.detect();

        assertThat(assigned()).isEqualTo(6);
    }

    @Test
    void schedulesNothingAndOpensNoTransaction(@Autowired ApplicationContext context) {
        assertThat(context.getBeansOfType(ScheduledTaskHolder.class)).isEmpty();
        assertThat(assigned()).isZero();
        assertThat(TransactionSynchronizationManager.isActualTransactionActive())
                .isFalse();
    }

    @Test
    void keepsAStandingGraphWithoutALeak() {
        assertThat(network.accounts()).isEqualTo(6);
    }

    @Test
    @CypherFixture("fixtures/newcomer.cypher")
    void showsAStandingGraphThisTestsData() {
        assertThat(network.accounts()).isEqualTo(7);
    }

    private int assigned() {
        return column("MATCH (a:Account) WHERE a.communityId IS NOT NULL RETURN a.owner")
                .size();
    }
}
