package io.github.gdsspring.samples.pagerank;

import static io.github.gdsspring.algorithm.Algorithms.pageRank;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.PublishSummary;
import java.util.Optional;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Replaces each person's {@code rank}. */
@Component
public class PageRankJob {

    private final GdsGraphs graphs;

    PageRankJob(GdsGraphs graphs) {
        this.graphs = graphs;
    }

    /** Returns nothing if another instance is running the job. */
    @Scheduled(cron = "${samples.pagerank.cron:0 20 * * * *}")
    @SchedulerLock(name = "pagerank")
    public Optional<PublishSummary> run() {
        var friends = Projection.nodes("Person")
                .relationships("KNOWS", r -> r.undirected().distinct().optional());

        try (ProjectedGraph graph = graphs.project("friends", friends)) {
            // The default of 20 iterations stops before the scores have settled.
            return Optional.of(graph.replace(pageRank().maxIterations(100).reproducible(), "rank"));
        }
    }
}
