package io.github.gdsspring.manual;

import static io.github.gdsspring.algorithm.Algorithms.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.github.gdsspring.autoconfigure.Contexts;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.job.JobFinishedEvent;
import io.github.gdsspring.job.JobStatus;
import io.github.gdsspring.projection.Projection;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.cache.annotation.CacheEvict;
import org.springframework.cache.annotation.EnableCaching;
import org.springframework.cache.concurrent.ConcurrentMapCacheManager;
import org.springframework.context.event.EventListener;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

class JobExamplesTest extends ExamplesTest {

    private static final Projection TRANSFERS = FraudDetection.TRANSFERS;

    @Test
    void aRequestRunsTheScheduledJobAndEvicts() {
        Contexts.serverUp()
                .withUserConfiguration(Scheduling.class, FraudDetection.class, Runs.class, Rings.class)
                .withBean(ConcurrentMapCacheManager.class)
                .run(context -> {
                    Cache rings = context.getBean(CacheManager.class).getCache("rings");
                    rings.put("a", "stale");

                    ResponseEntity<JobStatus> response =
                            context.getBean(Runs.class).start();

                    assertThat(response.getStatusCode()).isEqualTo(HttpStatus.ACCEPTED);
                    await().atMost(Duration.ofMinutes(1)).until(() -> rings.get("a") == null);
                    assertThatCommunitiesAreStored();
                });
    }

    @RestController
    record Runs(GdsJobs jobs, FraudDetection fraud) {

        @PostMapping("/fraud/runs")
        ResponseEntity<JobStatus> start() {
            Job<?> job = jobs.requiringFit(TRANSFERS, louvain()).start("fraud", fraud::detect);
            return ResponseEntity.accepted().body(job.status());
        }
    }

    @EnableCaching
    static class Rings {

        @EventListener(condition = "#event.job().name() == 'fraud'")
        @CacheEvict(cacheNames = "rings", allEntries = true)
        public void evict(JobFinishedEvent event) {}
    }
}
