package io.github.gdsspring.autoconfigure.entities;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.fastRP;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.autoconfigure.Contexts;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.testserver.TestServer;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.LazyInitializationBeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurationPackage;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;
import org.springframework.data.annotation.ReadOnlyProperty;
import org.springframework.data.annotation.Version;
import org.springframework.data.domain.Vector;
import org.springframework.data.neo4j.core.Neo4jTemplate;
import org.springframework.data.neo4j.core.mapping.Neo4jMappingContext;
import org.springframework.data.neo4j.core.schema.Id;
import org.springframework.data.neo4j.core.schema.Node;
import org.springframework.data.neo4j.core.schema.Property;
import org.springframework.data.neo4j.core.schema.Relationship;
import org.springframework.data.neo4j.core.schema.Relationship.Direction;

/** Boot finds the entities by scanning this package. No repository names them, and none is used before a job runs. */
@ExtendWith(OutputCaptureExtension.class)
class MappedEntitiesTest {

    private static final Projection PURCHASES =
            Projection.nodes("Customer", "Product").relationships("PURCHASED");

    private final TestServer server = TestServer.shared();
    private final ApplicationContextRunner runner = Contexts.serverUp().withUserConfiguration(Application.class);

    @BeforeEach
    void createData() {
        server.load("""
                CREATE (:Customer:Careful:Embedded {id: 'ann', version: 0, revision: 0})
                         -[:PURCHASED]->(:Product {id: 'tea'})<-[:PURCHASED]-(:Customer:Peer {id: 'bob'}),
                       (:Customer:Peer {id: 'cy'})-[:PURCHASED]->(:Product {id: 'jam'})""");
    }

    @Test
    void warnsOnceOfAWritableProperty(CapturedOutput output) {
        runner.run(context -> {
            job(context, graph -> graph.replace(degree(), "score"));
            job(context, graph -> graph.replace(degree(), "score"));
        });

        assertThat(warnings(output)).singleElement().asString().contains("Careless.score maps the property 'score'");
    }

    @Test
    @Tag("slow")
    void warnsOnceOfEachFieldHoweverItIsMapped(CapturedOutput output) {
        runner.withBean(LazyInitializationBeanFactoryPostProcessor.class).run(context -> {
            for (int run = 0; run < 3; run++) {
                job(context, graph -> {
                    List.of("page_rank", "rank", "inherited", "own", "tier", "elsewhere")
                            .forEach(property -> graph.replace(degree(), property));
                    graph.replace(nodeSimilarity(), "SIMILAR_TO", "score");
                    graph.write(degree(), "written");
                });
            }
        });

        assertThat(warnings(output))
                .map(line -> line.replaceAll(".*\\$(\\S+) maps .*", "$1"))
                .containsExactlyInAnyOrder(
                        "Careless.rank",
                        "Careless.written",
                        "Careless.similar",
                        "Item.inherited",
                        "Book.own",
                        "Gold.tier",
                        "Admired.admirers");
    }

    @Test
    @Tag("slow")
    void aStaleSaveUndoesTheJobUnlessTheFieldsAreReadOnly() {
        runner.run(context -> {
            Neo4jTemplate template = context.getBean(Neo4jTemplate.class);
            Consumer<ProjectedGraph> store = graph -> {
                graph.replace(degree(), "score");
                graph.replace(nodeSimilarity(), "SIMILAR_TO", "score");
            };
            job(context, store);
            Careful careful = template.findById("ann", Careful.class).orElseThrow();
            Careless careless = template.findById("ann", Careless.class).orElseThrow();
            assertThat(careful.score).isEqualTo(1.0);
            assertThat(careful.similar).extracting(other -> other.id).containsExactly("bob");
            server.run("""
                    MATCH (ann {id: 'ann'})-[old:PURCHASED]->(), (jam {id: 'jam'}) DELETE old
                    CREATE (jam)<-[:PURCHASED]-(ann)-[:PURCHASED]->(:Product {id: 'oil'})""");
            job(context, store);

            careful.name = "Ann";
            template.save(careful);
            template.saveAll(List.of(careful));
            assertThat(ann("[ann.name, ann.score, [(ann)-[s:SIMILAR_TO]->(other) | [other.id, s.score]]]"))
                    .isEqualTo(List.of("Ann", 2.0, List.of(List.of("cy", 0.5))));

            template.save(careless);
            assertThat(ann("[ann.score, [(ann)-[:SIMILAR_TO]->(other) | other.id]]"))
                    .isEqualTo(List.of(1.0, List.of("bob")));
        });
    }

    @Test
    @Tag("slow")
    void warnsOfAVectorEvenIfReadOnlySinceSpringDataSavesIt(CapturedOutput output) {
        runner.run(context -> {
            Neo4jTemplate template = context.getBean(Neo4jTemplate.class);
            job(context, graph -> embed(graph, 8));
            Embedded stale = template.findById("ann", Embedded.class).orElseThrow();
            job(context, graph -> embed(graph, 4));

            template.save(stale);

            assertThat(ann("[size(ann.vector), size(ann.list)]")).isEqualTo(List.of(8L, 4L));
        });

        assertThat(warnings(output)).singleElement().asString().contains("Embedded.vector", "List<Double>");
    }

    @Test
    void aMappingContextMayNeedTheGraphsAndItsFailureFailsNoJob() {
        Contexts.serverUp()
                .withBean(LazyInitializationBeanFactoryPostProcessor.class)
                .withUserConfiguration(BrokenMapping.class)
                .run(context -> {
                    job(context, graph -> graph.replace(degree(), "score"));

                    assertThat(context.getBean(GdsGraphs.class).results().find("score"))
                            .hasValueSatisfying(
                                    result -> assertThat(result.finished()).isTrue());
                });
    }

    private Object ann(String expression) {
        return server.run("MATCH (ann {id: 'ann'}) RETURN " + expression)
                .get(0)
                .get(0)
                .asObject();
    }

    private static void embed(ProjectedGraph graph, int dimensions) {
        var embedding = fastRP(dimensions).nodeSelfInfluence(1).randomSeed(1);
        graph.replace(embedding, "vector");
        graph.replace(embedding, "list");
    }

    private static void job(ApplicationContext context, Consumer<ProjectedGraph> work) {
        try (ProjectedGraph graph = context.getBean(GdsGraphs.class).project("purchases", PURCHASES)) {
            work.accept(graph);
        }
    }

    private static List<String> warnings(CapturedOutput output) {
        return output.getAll()
                .lines()
                .filter(line -> line.contains("WARN") && line.contains("@ReadOnlyProperty"))
                .toList();
    }

    @AutoConfigurationPackage
    static class Application {}

    static class BrokenMapping {

        @Bean
        @Lazy
        Neo4jMappingContext mappingContext(GdsGraphs graphs) {
            throw new IllegalStateException("broken");
        }
    }

    @Node("Customer")
    static class Careless {
        @Id
        String id;

        /** Without a version, an entity with an assigned id counts as new, and a save deletes no relationship. */
        @Version
        Long version;

        Double score;
        Double written;

        @Property("page_rank")
        Double rank;

        @Relationship("SIMILAR_TO")
        List<Peer> similar;
    }

    @Node(primaryLabel = "Careful", labels = "Customer")
    static class Careful {
        @Id
        String id;

        @Version
        Long revision;

        String name;

        @Property(readOnly = true)
        Double tier;

        @ReadOnlyProperty
        Double score;

        @ReadOnlyProperty
        @Relationship("SIMILAR_TO")
        List<Peer> similar;
    }

    @Node(primaryLabel = "Embedded", labels = "Customer")
    static class Embedded {
        @Id
        String id;

        @ReadOnlyProperty
        Vector vector;

        @ReadOnlyProperty
        List<Double> list;
    }

    @Node(primaryLabel = "Peer", labels = "Customer")
    static class Peer {
        @Id
        String id;
    }

    @Node(primaryLabel = "Gold", labels = "Customer")
    static class Gold {
        @Id
        String id;

        Double tier;
    }

    @Node("Admired")
    static class Admired {
        @Id
        String id;

        @Relationship(type = "SIMILAR_TO", direction = Direction.INCOMING)
        List<Peer> admirers;
    }

    @Node("Product")
    abstract static class Item {
        @Id
        String id;

        Double inherited;
    }

    @Node("Book")
    static class Book extends Item {
        Double own;
    }

    @Node("Toy")
    static class Toy extends Item {}

    @Node("Exam")
    static class Exam {
        @Id
        String id;

        Double score;
        Double elsewhere;

        @Relationship("SIMILAR_TO")
        List<Exam> similar;
    }
}
