package com.example.rings;

import static io.github.gdsspring.algorithm.Algorithms.louvain;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.PublishSummary;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

@Service
public class CommunityJob {

    private static final Logger log = LoggerFactory.getLogger(CommunityJob.class);

    private static final Projection TRANSFERS =
            Projection.nodes("Account").relationships("TRANSFER", r -> r.undirected().sum("amount"));

    private final GdsGraphs graphs;

    public CommunityJob(GdsGraphs graphs) {
        this.graphs = graphs;
    }

    @Scheduled(cron = "${rings.cron:0 0 2 * * *}")
    @SchedulerLock(name = "communities")
    public void run() {
        try (ProjectedGraph graph = graphs.project("transfers", TRANSFERS)) {
            PublishSummary stored =
                    graph.replace(louvain().relationshipWeightProperty("amount").reproducible(), "communityId");
            log.info("Stored {} communities", stored.shape().communities());
        }
    }
}
