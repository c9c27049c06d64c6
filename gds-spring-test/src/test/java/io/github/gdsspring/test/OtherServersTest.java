package io.github.gdsspring.test;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.example.fraud.FraudDetection;
import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.embedded.autoconfigure.EmbeddedNeo4jProperties;
import io.github.gdsspring.error.ConcurrencyLimitException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.SpringBootConfiguration;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Primary;
import org.springframework.core.env.Environment;
import org.springframework.test.context.ActiveProfiles;
import org.springframework.test.context.ContextConfiguration;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

/** An application that names its production server in every way there is. A socket that never answers stands in for it. */
@GdsTest(properties = "analytics.gds.reproducible=false")
@ContextConfiguration(classes = OtherServersTest.Application.class)
@ActiveProfiles("production")
@CypherFixture("transfers.cypher")
class OtherServersTest {

    @TempDir
    static Path developersData;

    private static ServerSocketChannel production;

    @BeforeAll
    static void listen() throws IOException {
        production = ServerSocketChannel.open().bind(new InetSocketAddress("127.0.0.1", 0));
        production.configureBlocking(false);
    }

    @AfterAll
    static void nobodyCalled() throws IOException {
        try (ServerSocketChannel socket = production) {
            assertThat(socket.accept()).as("a connection to production").isNull();
        }
        assertThat(developersData).isEmptyDirectory();
    }

    @DynamicPropertySource
    static void properties(DynamicPropertyRegistry registry) {
        registry.add("production.port", () -> production.socket().getLocalPort());
        registry.add("analytics.gds.connection.uri", OtherServersTest::productionUri);
        registry.add("analytics.gds.embedded.data-directory", developersData::toString);
    }

    @Test
    void leadsEveryDriverToTheTestsServer(@Autowired FraudDetection job, @Qualifier("reports") Driver reports) {
        job.detect();

        assertThat(reports.executableQuery("MATCH (a) WHERE a.communityId IS NOT NULL RETURN a")
                        .execute()
                        .records())
                .hasSize(6);
    }

    @Test
    void sharesTheServerWithOtherContexts(
            @Autowired Neo4jConnectionDetails details, @Autowired Environment environment) {
        var embedded = Binder.get(environment).bindOrCreate("analytics.gds.embedded", EmbeddedNeo4jProperties.class);

        assertThat(details.getUri()).isEqualTo(EmbeddedServers.shared(embedded).uri());
        assertThat(ProcessHandle.current().children()).hasSize(1);
        assertThat(environment.getProperty("spring.neo4j.uri")).isEmpty();
    }

    @Test
    void letsATestTurnReproducibilityOff(@Autowired GdsGraphs graphs) {
        try (ProjectedGraph graph = graphs.project("transfers", FraudDetection.TRANSFERS)) {
            assertThatThrownBy(() -> graph.stats(degree().concurrency(64)))
                    .isInstanceOf(ConcurrencyLimitException.class);
        }
    }

    private static URI productionUri() {
        return URI.create("bolt://127.0.0.1:" + production.socket().getLocalPort());
    }

    /** It does not enable ShedLock, as if a configuration class that the slice leaves out did. */
    @SpringBootConfiguration(proxyBeanMethods = false)
    @EnableAutoConfiguration
    @Import(FraudDetection.class)
    static class Application {

        @Bean
        Neo4jConnectionDetails fromAVault() {
            return new Neo4jConnectionDetails() {
                @Override
                public URI getUri() {
                    return productionUri();
                }
            };
        }

        @Bean
        @Primary
        Driver payments() {
            return GraphDatabase.driver(productionUri());
        }

        @Bean
        @Qualifier("reports")
        Driver second() {
            return GraphDatabase.driver(productionUri());
        }

        @Bean
        ApplicationRunner atStartUp(Driver driver) {
            return arguments -> driver.verifyConnectivity();
        }
    }
}
