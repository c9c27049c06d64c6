package io.github.gdsspring.manual;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.embedded.EmbeddedNeo4j;
import io.github.gdsspring.embedded.ServerLine;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.GraphDatabase;

@Tag("slow")
class EmbeddedExampleTest {

    @Test
    void startsAServerWithGds() {
        try (var server = EmbeddedNeo4j.builder().heap("1g").start();
                var driver =
                        GraphDatabase.driver(server.uri(), AuthTokens.basic(server.username(), server.password()))) {
            var result = driver.executableQuery("RETURN gds.version()").execute();
            assertThat(result.records().get(0).get(0).asString()).isEqualTo(ServerLine.LTS.gdsVersion());
        }
    }
}
