package io.github.gdsspring.faults;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.knn;
import static io.github.gdsspring.algorithm.Algorithms.wcc;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.projection.Projection;

/** The jobs of {@link ReplaceMemoryTest}, which run in a small heap. */
final class ReplaceClient {

    private ReplaceClient() {}

    public static void main(String[] arguments) {
        GdsGraphs graphs = Child.connect(arguments).withoutSweeper().build();
        var items = Projection.nodes("Item", n -> n.property("number"))
                .relationships("ODD")
                .relationships("EVEN");
        try (ProjectedGraph graph = graphs.project("items", items)) {
            System.out.println(graph.replace(degree(), "degree").created());
            System.out.println(
                    graph.replace(wcc().relationshipTypes("ODD"), "component").communities());
            // Every community now shares one member with each of two old ones, which is the most work for the matching.
            System.out.println(
                    graph.replace(wcc().relationshipTypes("EVEN"), "component").communities());
            System.out.println(
                    graph.replace(fastRP(16).nodeSelfInfluence(1), "embedding").created());
            graph.replace(knn("number").topK(10), "NEAR", "score");
        } catch (AnalyticsRejectedException refusal) {
            System.out.println(refusal.getMessage());
        } finally {
            System.exit(0);
        }
    }
}
