package com.example.rings;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.core.io.ClassPathResource;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.stereotype.Component;

@Component
@ConditionalOnBooleanProperty("analytics.gds.embedded.enabled")
class DemoData {

    DemoData(Neo4jClient client) throws IOException {
        client.query(new ClassPathResource("accounts.cypher").getContentAsString(StandardCharsets.UTF_8)).run();
    }
}
