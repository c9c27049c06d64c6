package com.example.fraud;

import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.springframework.boot.testcontainers.service.connection.ServiceConnection;
import org.testcontainers.junit.jupiter.Container;
import org.testcontainers.junit.jupiter.Testcontainers;
import org.testcontainers.neo4j.Neo4jContainer;

@EnabledIfSystemProperty(
        named = "gds.test.container",
        matches = "true",
        disabledReason = "It needs Docker, and runs with -Dgds.test.container")
@Testcontainers(disabledWithoutDocker = true)
class FraudDetectionContainerTest extends FraudDetectionTest {

    @Container
    @ServiceConnection
    static Neo4jContainer neo4j = new Neo4jContainer("neo4j:2026.10.1")
            .withEnv("NEO4J_PLUGINS", "[\"graph-data-science\", \"apoc\"]")
            .withRandomPassword();
}
