package com.example.fraud;

import static io.github.gdsspring.algorithm.Algorithms.louvain;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.projection.Projection;
import net.javacrumbs.shedlock.core.LockAssert;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Service;

@Service
public class FraudDetection {

    public static final Projection TRANSFERS = Projection.nodes("Account")
            .relationships("TRANSFER", r -> r.undirected().sum("amount"));

    private final GdsGraphs graphs;

    public FraudDetection(GdsGraphs graphs) {
        this.graphs = graphs;
    }

    @Scheduled(fixedRate = 1)
    @SchedulerLock(name = "fraud", lockAtLeastFor = "5m")
    public void detect() {
        LockAssert.assertLocked();
        try (ProjectedGraph graph = graphs.project("transfers", TRANSFERS)) {
            graph.replace(louvain().relationshipWeightProperty("amount"), "communityId");
        }
    }
}
