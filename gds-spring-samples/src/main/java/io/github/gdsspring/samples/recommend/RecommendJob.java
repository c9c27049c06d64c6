package io.github.gdsspring.samples.recommend;

import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.Distribution;
import io.github.gdsspring.error.ShapeRejectedException;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Orientation;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Replaces the {@code SIMILAR_TO} layer: it sizes the job, checks the statistics, and publishes behind gates. */
@Component
@EnableConfigurationProperties(RecommendProperties.class)
public class RecommendJob {

    private static final int SIMILAR_CUSTOMERS = 30;
    private static final int SIMILAR_PRODUCTS = 20;
    private static final int DIMENSIONS = 256;

    /** With fewer purchases than this, a perfect match is chance. */
    private static final int LEAST_PURCHASES = 3;

    private final GdsGraphs graphs;
    private final Recommendations recommendations;
    private final RecommendProperties properties;

    RecommendJob(GdsGraphs graphs, Recommendations recommendations, RecommendProperties properties) {
        this.graphs = graphs;
        this.recommendations = recommendations;
        this.properties = properties;
    }

    /** Returns nothing if another instance is running the job. A rejection is thrown, so that the run has failed. */
    @Scheduled(cron = "${samples.recommend.cron:0 0 3 * * *}")
    @SchedulerLock(name = "recommend")
    public Optional<PublishSummary> run() {
        return run(properties.method());
    }

    /** As {@link #run()}, by another method than the configured one. */
    @SchedulerLock(name = "recommend")
    public Optional<PublishSummary> run(Method method) {
        return Optional.of(train(method));
    }

    /** Starts the job in the background, or throws if it is running or over the memory budget. */
    public Job<PublishSummary> start(GdsJobs jobs) {
        GdsJobs priced = switch (properties.method()) {
            case CUSTOMER_SIMILARITY ->
                jobs.requiringFit(
                        purchases(Orientation.NATURAL), nodeSimilarity().topK(SIMILAR_CUSTOMERS));
            case PRODUCT_SIMILARITY ->
                jobs.requiringFit(
                        purchases(Orientation.REVERSE), nodeSimilarity().topK(SIMILAR_PRODUCTS));
            case FASTRP_KNN ->
                jobs.requiringFit(
                        purchases(Orientation.UNDIRECTED),
                        fastRP(DIMENSIONS),
                        knn("embedding").nodeLabels("Customer").topK(SIMILAR_CUSTOMERS));
        };
        return priced.start("recommend", () -> train(properties.method()));
    }

    private PublishSummary train(Method method) {
        PublishSummary stored = switch (method) {
            case CUSTOMER_SIMILARITY -> bySharedNeighbours("Customer", Orientation.NATURAL, SIMILAR_CUSTOMERS);
            case PRODUCT_SIMILARITY -> bySharedNeighbours("Product", Orientation.REVERSE, SIMILAR_PRODUCTS);
            case FASTRP_KNN -> byEmbeddings();
        };
        recommendations.countBuyers();
        return stored;
    }

    /** Node Similarity compares the nodes at which relationships start: customers or, reversed, products. */
    private PublishSummary bySharedNeighbours(String label, Orientation orientation, int topK) {
        Projection purchases = purchases(orientation);
        var similar = nodeSimilarity().topK(topK).degreeCutoff(LEAST_PURCHASES).reproducible();

        graphs.guard().requireFits(purchases, similar);
        try (ProjectedGraph graph = graphs.project("purchases", purchases)) {
            var stats = graph.stats(similar);
            requireContrast(stats.similarityPairs(), stats.similarityDistribution());
            return graph.replace(similar, "SIMILAR_TO", "score", gates().scope(label));
        }
    }

    private PublishSummary byEmbeddings() {
        Projection purchases = purchases(Orientation.UNDIRECTED);
        // One step embeds a customer by their products; further steps make all customers look alike.
        var embedding = fastRP(DIMENSIONS).iterationWeights(List.of(1.0)).reproducible();
        var similar =
                knn("embedding").nodeLabels("Customer").topK(SIMILAR_CUSTOMERS).reproducible();

        graphs.guard().requireFits(purchases, embedding, similar);
        try (ProjectedGraph graph = graphs.project("purchases", purchases)) {
            graph.mutate(embedding, "embedding");
            var stats = graph.stats(similar);
            requireContrast(stats.similarityPairs(), stats.similarityDistribution());
            return graph.replace(similar, "SIMILAR_TO", "score", gates().scope("Customer"));
        }
    }

    private Projection purchases(Orientation orientation) {
        OffsetDateTime before = properties.before();
        return Projection.nodes("Customer", "Product").relationships("PURCHASED", r -> {
            var all = r.orientation(orientation).distinct();
            return before == null ? all : all.where(Filter.lessThan("at", before));
        });
    }

    /** Many pairs that are all perfect matches point to broken data, such as one basket copied to every customer. */
    private static void requireContrast(long pairs, Distribution scores) {
        if (pairs > 1_000 && scores.min() > 0.999) {
            throw new ShapeRejectedException(
                    "All %d pairs match perfectly, so nothing can be ranked. Check the purchases.".formatted(pairs));
        }
    }

    private ReplaceOptions gates() {
        // A trial on the past is not comparable with the last run.
        return properties.cutoff() == null
                ? ReplaceOptions.defaults().maxCountChange(properties.maxChange())
                : ReplaceOptions.defaults().allowEmpty();
    }
}
