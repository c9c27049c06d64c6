package io.github.gdsspring.manual;

import static io.github.gdsspring.algorithm.Algorithms.*;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.projection.Projection;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

@Service
class FraudDetection {

    static final Projection TRANSFERS = Projection.nodes("Account")
            .relationships("TRANSFER", r -> r.undirected().sum("amount"));

    private final GdsGraphs graphs;

    FraudDetection(GdsGraphs graphs) {
        this.graphs = graphs;
    }

    @Scheduled(cron = "0 0 2 * * *")
    @SchedulerLock(name = "fraud", lockAtLeastFor = "30s")
    public void detect() {
        try (ProjectedGraph graph = graphs.project("transfers", TRANSFERS)) {
            graph.replace(louvain().reproducible(), "communityId");
        }
    }
}
