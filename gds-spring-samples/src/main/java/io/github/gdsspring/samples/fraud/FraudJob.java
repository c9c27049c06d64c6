package io.github.gdsspring.samples.fraud;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.Computed;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.samples.fraud.Scoring.Member;
import io.github.gdsspring.samples.fraud.Scoring.Score;
import io.github.gdsspring.samples.fraud.Scoring.Verdict;
import java.util.List;
import java.util.Optional;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Finds rings, and replaces each account's {@code communityId} and {@code fraudScore}. */
@Component
@EnableConfigurationProperties(FraudProperties.class)
public class FraudJob {

    private final GdsGraphs graphs;
    private final Accounts accounts;
    private final FraudProperties properties;

    FraudJob(GdsGraphs graphs, Accounts accounts, FraudProperties properties) {
        this.graphs = graphs;
        this.accounts = accounts;
        this.properties = properties;
    }

    /** Returns nothing if another instance is running the job. A rejection is thrown, so that the run has failed. */
    @Scheduled(cron = "${samples.fraud.cron:0 0 * * * *}")
    @SchedulerLock(name = "fraud")
    public Optional<Report> run() {
        return Optional.of(detect());
    }

    /** Starts the job in the background, or throws if it is running or over the memory budget. */
    public Job<Report> start(GdsJobs jobs) {
        return jobs.requiringFit(transfers(Window.of(properties)), louvain(), pageRank(), betweenness())
                .start("fraud", this::detect);
    }

    private Report detect() {
        Window window = Window.of(properties);
        try (ProjectedGraph graph = graphs.project("fraud", transfers(window))) {
            List<Member> members = graph.stream(louvain()
                            .relationshipTypes("DEALS_WITH")
                            .relationshipWeightProperty("amount")
                            .reproducible())
                    .list(Member.class);
            List<Score> standing = graph.stream(pageRank()
                            .relationshipTypes("PAID")
                            .relationshipWeightProperty("amount")
                            .maxIterations(100)
                            .reproducible())
                    .list(Score.class);
            List<Score> brokerage = graph.stream(betweenness()
                            .relationshipTypes("DEALS_WITH")
                            .samplingSize(1_000)
                            .reproducible())
                    .list(Score.class);

            var scoring = new Scoring(members, standing, brokerage, accounts.dealings(window));
            PublishSummary stored = graph.replace(
                    Computed.nodes(Verdict.class, scoring.verdicts()).community("communityId"),
                    ReplaceOptions.defaults().scope("Account"));
            return new Report(scoring.rings(), stored);
        }
    }

    private static Projection transfers(Window window) {
        return Projection.nodes("Account")
                .relationships("TRANSFER", r -> window.select(r).as("PAID"))
                .relationships(
                        "TRANSFER", r -> window.select(r).as("DEALS_WITH").undirected());
    }

    /** The rings, most suspect first, and what changed in the database. */
    public record Report(List<Ring> rings, PublishSummary stored) {}
}
