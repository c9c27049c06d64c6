package io.github.gdsspring.samples.fraud;

import static io.github.gdsspring.algorithm.Algorithms.betweenness;
import static io.github.gdsspring.algorithm.Algorithms.louvain;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.error.ShapeRejectedException;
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
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Finds rings, and replaces each account's {@code communityId} and {@code fraudScore}. */
@Component
@EnableConfigurationProperties(FraudProperties.class)
public class FraudJob {

    private static final Logger logger = LoggerFactory.getLogger(FraudJob.class);

    private final GdsGraphs graphs;
    private final Accounts accounts;
    private final FraudProperties properties;

    FraudJob(GdsGraphs graphs, Accounts accounts, FraudProperties properties) {
        this.graphs = graphs;
        this.accounts = accounts;
        this.properties = properties;
    }

    /** Returns nothing if the job was rejected, or another instance is running it. */
    @Scheduled(cron = "${samples.fraud.cron:0 0 * * * *}")
    @SchedulerLock(name = "fraud")
    public Optional<Report> run() {
        try {
            return Optional.of(detect());
        } catch (AnalyticsRejectedException | ShapeRejectedException rejection) {
            logger.warn("The fraud job was rejected, and the last results stay. {}", rejection.getMessage());
            return Optional.empty();
        }
    }

    /** Starts the job in the background, or throws if it is running or over the memory budget. */
    public Job<Report> start(GdsJobs jobs) {
        return jobs.requiringFit(transfers(Window.of(properties)), louvain(), pageRank(), betweenness())
                .start("fraud", this::detect);
    }

    /** Does the work without the lock, and throws if it is rejected. {@code GdsJobs} can start it on demand. */
    public Report detect() {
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
