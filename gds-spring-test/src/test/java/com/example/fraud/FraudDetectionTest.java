package com.example.fraud;

import static io.github.gdsspring.test.GdsAssertions.assertThatCommunities;

import io.github.gdsspring.test.CypherFixture;
import io.github.gdsspring.test.GdsTest;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Import;
import org.springframework.data.neo4j.core.Neo4jClient;

@GdsTest
@Import(FraudDetection.class)
@CypherFixture("transfers.cypher")
public class FraudDetectionTest {

    @Test
    void findsBothRings(@Autowired FraudDetection job, @Autowired Neo4jClient client) {
        job.detect();

        var accounts = client.query("MATCH (a:Account) RETURN a.owner AS owner, a.communityId AS ring");
        assertThatCommunities(accounts.fetch().all(), "owner", "ring")
                .areExactly(Set.of("ann", "bob", "cy"), Set.of("dee", "eve", "fay"));
    }
}
