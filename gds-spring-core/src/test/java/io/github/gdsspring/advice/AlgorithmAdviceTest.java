package io.github.gdsspring.advice;

import static io.github.gdsspring.algorithm.Algorithms.bfs;
import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.filteredNodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.hashgnn;
import static io.github.gdsspring.algorithm.Algorithms.kmeans;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.leiden;
import static io.github.gdsspring.algorithm.Algorithms.modularity;
import static io.github.gdsspring.algorithm.Algorithms.node2vec;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.pageRank;
import static io.github.gdsspring.algorithm.Algorithms.prizeSteinerTree;
import static io.github.gdsspring.algorithm.Algorithms.scaleProperties;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.algorithm.AbstractAlgorithm;
import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Scaler;
import io.github.gdsspring.catalog.Sampling;
import io.github.gdsspring.embedded.ServerLine;
import io.github.gdsspring.error.AlgorithmUnavailableException;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.error.UndirectedRequiredException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.pipeline.Candidate;
import io.github.gdsspring.pipeline.NodeClassificationModel;
import io.github.gdsspring.pipeline.Pipeline;
import io.github.gdsspring.projection.Aggregation;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The refusals of algorithms' options and schemas, each followed by its advice. */
class AlgorithmAdviceTest extends AdviceServerTest {

    @Test
    void aPropertyOfTheWrongTypeIsProjectedAsTheOther() {
        run("MATCH (a:Account) SET a.segment = toFloat(a.team)");
        var asStored = Projection.nodes("Account", n -> n.property("age").property("segment"));
        var converted = Projection.nodes(
                "Account",
                n -> n.property(Property.named("age").toFloat())
                        .property(Property.named("segment").toInteger()));

        try (ProjectedGraph graph = graphs.project("advice", asStored.relationships("TRANSFER", r -> r.undirected()));
                ProjectedGraph mended =
                        graphs.project("advice", converted.relationships("TRANSFER", r -> r.undirected()))) {
            refused(
                    InvalidValuesException.class,
                    () -> graph.stream(prizeSteinerTree("age")).list(),
                    "Property.named(\"age\").toFloat()");
            assertThat(mended.stream(prizeSteinerTree("age")).list()).isNotEmpty();

            refused(
                    InvalidValuesException.class,
                    () -> graph.stats(modularity("segment")),
                    "Property.named(\"segment\").toInteger()");
            assertThat(mended.stats(modularity("segment")).communityCount()).isEqualTo(2);

            refused(
                    InvalidValuesException.class,
                    () -> graph.stats(kmeans("age").k(2)),
                    "scaleProperties(Scaler.NONE, \"age\")");
            graph.mutate(scaleProperties(Scaler.NONE, "age"), "ages");
            assertThat(graph.stats(kmeans("ages").k(2)).centroids()).hasSize(2);

            refused(
                    InvalidValuesException.class,
                    () -> graph.stats(wcc().seedProperty("ages")),
                    "'ages' holds lists of floats");
        }
    }

    @Test
    void aMutatedTypeIsNamedMadeUndirectedOrDropped() {
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            long pairs = graph.mutate(nodeSimilarity(), "SIM", "score").relationshipsWritten();

            var weighted = pageRank().relationshipWeightProperty("score");
            refused(UnknownNameException.class, () -> graph.stats(weighted), "relationshipTypes(\"SIM\")");
            assertThat(graph.stream(weighted.relationshipTypes("SIM")).list()).hasSize(7);

            refused(
                    UndirectedRequiredException.class,
                    () -> graph.stats(leiden().relationshipTypes("SIM")),
                    "toUndirected(prefix, \"SIM\", newType, Aggregation.MAX)");
            try (ProjectedGraph both = graph.catalog().toUndirected("both", "SIM", "BOTH", Aggregation.MAX)) {
                assertThat(both.stream(leiden().relationshipTypes("BOTH")).list())
                        .hasSize(7);
            }

            refused(
                    InvalidOptionException.class,
                    () -> graph.mutate(nodeSimilarity(), "SIM", "score"),
                    "dropRelationships(\"SIM\")");
            graph.catalog().dropRelationships("SIM");
            assertThat(graph.mutate(nodeSimilarity(), "SIM", "score").relationshipsWritten())
                    .isEqualTo(pairs);

            graph.mutate(degree(), "rank");
            refused(
                    InvalidOptionException.class,
                    () -> graph.mutate(pageRank(), "rank"),
                    "dropNodeProperties(\"rank\")");
            graph.catalog().dropNodeProperties("rank");
            assertThat(graph.mutate(pageRank(), "rank").nodePropertiesWritten()).isEqualTo(7);
        }
    }

    @Test
    void aServerSaysThatItLacksWeightedSources() {
        assumeTrue(server.line() == ServerLine.LTS, "Calendar has them");
        try (ProjectedGraph graph = graphs.project("advice", transfers())) {
            refused(
                    AlgorithmUnavailableException.class,
                    () -> graph.stream(pageRank().sourceNodes(Map.of(A, 0.5))).list(),
                    "this server lacks",
                    "without weights");
            assertThat(graph.stream(pageRank().sourceNodes(A)).list()).hasSize(7);
        }
    }

    @Test
    void aNodeOutsideTheLabelsNeedsItsLabelAmongThem() {
        var teams = Projection.nodes(
                        "Account", n -> n.where(Filter.equalTo("team", 1)).as("First"))
                .nodes("Account", n -> n.where(Filter.equalTo("team", 2)).as("Second"))
                .relationships("TRANSFER", r -> r.undirected());

        try (ProjectedGraph graph = graphs.project("advice", teams)) {
            for (AbstractAlgorithm<?> algorithm : List.<AbstractAlgorithm<?>>of(
                    bfs(A), pageRank().sourceNodes(A), filteredNodeSimilarity().sourceNodeFilter(A))) {
                refused(
                        NodeNotInGraphException.class,
                        () -> graph.stream((Algorithm.Streams<?>) algorithm.nodeLabels("Second"))
                                .list(),
                        "outside nodeLabels [Second]",
                        A.toString());
                assertThat(graph.stream((Algorithm.Streams<?>) algorithm.nodeLabels("First", "Second"))
                                .list())
                        .isNotEmpty();
            }
            refused(
                    NodeNotInGraphException.class,
                    () -> graph.mutate(bfs(A).nodeLabels("Second"), "NEXT"),
                    "outside nodeLabels");
            refused(
                    UnknownNameException.class,
                    () -> graph.stats(filteredNodeSimilarity().sourceNodeFilter("Frist")),
                    "Did you mean 'First'?");
        }
    }

    @Test
    void optionsThatGdsCannotCombineAreMended() {
        var projection =
                Projection.nodes("Account", n -> n.property("age")).relationships("TRANSFER", r -> r.undirected());

        try (ProjectedGraph graph = graphs.project("advice", projection)) {
            graph.mutate(scaleProperties(Scaler.NONE, "age"), "ages");
            var silhouettes = kmeans("ages").k(2).computeSilhouette(true);
            refused(InvalidOptionException.class, () -> graph.stats(silhouettes.numberOfRestarts(3)), "Leave out");
            assertThat(graph.stats(silhouettes).averageSilhouette()).isPositive();

            var seeded = knn("ages").randomSeed(1).concurrency(2);
            refused(InvalidOptionException.class, () -> graph.stats(seeded), "Add reproducible()");
            assertThat(graph.stats(seeded.reproducible()).nodesCompared()).isEqualTo(7);

            var hashed = hashgnn(1, 1).featureProperties("age");
            refused(InvalidValuesException.class, () -> graph.stream(hashed).list(), "binarizeFeatures");
            refused(
                    InvalidOptionException.class,
                    () -> graph.stream(hashed.binarizeFeatures(2, 0)).list(),
                    "at least 16");
            assertThat(graph.stream(hashed.binarizeFeatures(16, 0)).list()).hasSize(7);

            refused(
                    InvalidOptionException.class,
                    () -> graph.stats(wcc().seedProperty("age").consecutiveIds(true)),
                    "Leave one of the two out");
            assertThat(graph.stats(wcc().seedProperty("age")).componentCount()).isEqualTo(2);
        }
    }

    /** Weighted Jaccard is the sum of the smaller weights over the sum of the larger ones. */
    @Test
    void parallelWeightsAreMergedForNodeSimilarity() {
        run("""
                CREATE (a:Buyer), (b:Buyer), (p:Item), (q:Item), (gift:Gift), (a)-[:VIEW {w: 4.0}]->(p), (a)-[:BUY {w: 1.0}]->(p),
                  (b)-[:BUY {w: 1.0}]->(p), (a)-[:BUY {w: 3.0}]->(q), (b)-[:LIKE {w: 2.0}]->(q),
                  (b)-[:BUY {w: 1.0}]->(gift), (b)-[:BUY {w: 1.0}]->(gift)""");
        var weighted = nodeSimilarity().relationshipWeightProperty("w");
        var nodes = Projection.nodes("Buyer", "Item", "Gift");
        var apart = nodes.relationships("BUY", r -> r.property("w"))
                .relationships("VIEW", r -> r.sum("w"))
                .relationships("LIKE", r -> r.sum("w"));

        try (ProjectedGraph graph = graphs.project("advice", apart);
                ProjectedGraph summed = graphs.project("advice", nodes.relationships("BUY", r -> r.sum("w")));
                ProjectedGraph all = graphs.project("advice", nodes.relationships(Projection.ALL, r -> r.sum("w")))) {
            var bought = weighted.relationshipTypes("BUY");
            refused(InvalidValuesException.class, () -> graph.stats(bought), "only one 'w'", "sum(\"w\")");
            assertSimilarity(summed, bought, 1.0 / 6);

            var ofItems = weighted.nodeLabels("Buyer", "Item");
            assertSimilarity(graph, ofItems.relationshipTypes("BUY"), 1.0 / 4);
            assertSimilarity(graph, ofItems.relationshipTypes("BUY", "LIKE"), 3.0 / 4);
            refused(InvalidValuesException.class, () -> graph.mutate(ofItems, "SIM", "score"), "Projection.ALL");
            assertSimilarity(all, ofItems, 3.0 / 8);
        }
    }

    private static void assertSimilarity(ProjectedGraph graph, Algorithm.Streams<?> algorithm, double expected) {
        record Pair(double similarity) {}
        assertThat(graph.stream(algorithm).list(Pair.class))
                .hasSize(2)
                .allSatisfy(pair -> assertThat(pair.similarity()).isCloseTo(expected, within(1e-9)));
    }

    @Test
    void whatWouldFollowOnlyOneOfSeveralTypesIsGivenOne() {
        var twice = Projection.nodes("Account", n -> n.property("team"))
                .relationships("TRANSFER", r -> r.undirected().property("amount"))
                .relationships(
                        "TRANSFER", r -> r.undirected().property("amount").as("AGAIN"));
        var walks =
                node2vec().embeddingDimension(2).walkLength(3).walksPerNode(1).reproducible();
        var pipeline = Pipeline.nodeClassification("team")
                .features("walked")
                .validationFolds(2)
                .candidate(Candidate.randomForest().numberOfDecisionTrees(1))
                .reproducible();
        var sampling = Sampling.randomWalkWithRestarts(0.5)
                .relationshipWeightProperty("amount")
                .randomSeed(1);

        try (ProjectedGraph graph = graphs.project("advice", twice)) {
            refused(
                    InvalidOptionException.class,
                    () -> graph.catalog().sample("half", sampling),
                    "Name one in relationshipTypes");
            assertThat(size(graph.catalog().sample("half", sampling.relationshipTypes("AGAIN")))
                            .nodeCount())
                    .isEqualTo(4);

            refused(
                    InvalidOptionException.class,
                    () -> graph.train(pipeline.step(walks, "walked")),
                    "Mutate it before the training");
            graph.mutate(walks, "walked");
            try (NodeClassificationModel model = graph.train(pipeline)) {
                assertThat(graph.stream(model.predict()).list()).hasSize(7);
            }
        }
    }
}
