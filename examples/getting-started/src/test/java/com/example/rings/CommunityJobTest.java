package com.example.rings;

import static io.github.gdsspring.test.GdsAssertions.assertThatCommunities;

import io.github.gdsspring.test.CypherFixture;
import io.github.gdsspring.test.GdsTest;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.Import;
import org.springframework.data.neo4j.core.Neo4jClient;

@GdsTest
@Import(CommunityJob.class)
@CypherFixture("accounts.cypher")
class CommunityJobTest {

    @Test
    void findsBothRings(@Autowired CommunityJob job, @Autowired Neo4jClient client) {
        job.run();

        var rows = client.query("MATCH (a:Account) RETURN a.id AS id, a.communityId AS community").fetch().all();
        assertThatCommunities(rows, "id", "community").areExactly(Set.of("a", "b", "c"), Set.of("x", "y", "z"));
    }
}
