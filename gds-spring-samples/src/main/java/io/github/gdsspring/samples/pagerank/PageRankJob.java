package io.github.gdsspring.samples.pagerank;

import static io.github.gdsspring.algorithm.Algorithms.pageRank;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.PublishSummary;
import java.util.Optional;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Replaces each person's {@code rank}. */
@Component
public class PageRankJob {

    private static final Projection FRIENDS = Projection.nodes("Person")
            .relationships("KNOWS", r -> r.undirected().distinct().optional());

    private final GdsGraphs graphs;

    PageRankJob(GdsGraphs graphs) {
        this.graphs = graphs;
    }

    /** Returns nothing if another instance is running the job. */
    @Scheduled(cron = "${samples.pagerank.cron:0 20 * * * *}")
    @SchedulerLock(name = "pagerank")
    public Optional<PublishSummary> run() {
        try (ProjectedGraph graph = graphs.project("friends", FRIENDS)) {
            // The default of 20 iterations stops before the scores have settled.
            return Optional.of(graph.replace(pageRank().maxIterations(100).reproducible(), "rank"));
        }
    }

    /** Starts the job in the background, or throws if it is running or over the memory budget. */
    public Job<?> start(GdsJobs jobs) {
        return jobs.requiringFit(FRIENDS, pageRank()).start("pagerank", this::run);
    }
}
