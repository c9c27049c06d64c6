package io.github.gdsspring.samples.serve;

import static io.github.gdsspring.samples.serve.Problems.notFound;

import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.job.JobState;
import io.github.gdsspring.job.JobStatus;
import io.github.gdsspring.samples.batching.EventLinkingJob;
import io.github.gdsspring.samples.fraud.FraudJob;
import io.github.gdsspring.samples.pagerank.PageRankJob;
import io.github.gdsspring.samples.recommend.RecommendJob;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;

/** Starts, shows and cancels runs of the samples' jobs. The starter turns a refused start into 409, 422 or 503. */
@RestController
@RequestMapping("/api")
final class JobsController {

    private static final Duration EVICTION_WAIT = Duration.ofSeconds(5);

    private final GdsJobs jobs;
    private final Map<String, Function<GdsJobs, Job<?>>> starters = new LinkedHashMap<>();

    /** A job, with this instance's runs of it, newest first. */
    record JobRuns(String name, List<JobStatus> runs) {}

    JobsController(
            GdsJobs jobs, FraudJob fraud, RecommendJob recommend, PageRankJob pageRank, EventLinkingJob batching) {
        this.jobs = jobs;
        starters.put("fraud", fraud::start);
        starters.put("recommend", recommend::start);
        starters.put("pagerank", pageRank::start);
        starters.put("batching", batching::start);
    }

    @GetMapping("/jobs")
    List<JobRuns> list() throws InterruptedException {
        List<JobStatus> runs = new ArrayList<>();
        for (Job<?> job : jobs.recent()) {
            runs.add(statusOf(job));
        }
        return starters.keySet().stream()
                .map(name -> new JobRuns(
                        name,
                        runs.stream().filter(run -> run.name().equals(name)).toList()))
                .toList();
    }

    @PostMapping("/jobs/{name}/runs")
    ResponseEntity<JobStatus> start(@PathVariable String name) throws InterruptedException {
        Function<GdsJobs, Job<?>> starter = starters.get(name);
        if (starter == null) {
            throw notFound(
                    "There is no job '%s'. The jobs are %s.".formatted(name, String.join(", ", starters.keySet())));
        }
        return accepted(starter.apply(jobs));
    }

    @GetMapping("/runs/{id}")
    JobStatus status(@PathVariable String id) throws InterruptedException {
        return statusOf(find(id));
    }

    @DeleteMapping("/runs/{id}")
    ResponseEntity<JobStatus> cancel(@PathVariable String id) throws InterruptedException {
        Job<?> job = find(id);
        if (!job.cancel()) {
            throw new ResponseStatusException(HttpStatus.CONFLICT, "The run has already ended.");
        }
        return accepted(job);
    }

    private Job<?> find(String id) {
        return jobs.find(id)
                .orElseThrow(() -> notFound("This instance has no run '%s', or has forgotten it.".formatted(id)));
    }

    private static ResponseEntity<JobStatus> accepted(Job<?> job) throws InterruptedException {
        return ResponseEntity.accepted()
                .location(URI.create("/api/runs/" + job.id()))
                .body(statusOf(job));
    }

    /** A run ends a moment before its event evicts the cache. Whoever is told of the end must find the new results. */
    private static JobStatus statusOf(Job<?> job) throws InterruptedException {
        JobStatus status = job.status();
        if (status.state() != JobState.RUNNING) {
            job.await(EVICTION_WAIT);
        }
        return status;
    }
}
