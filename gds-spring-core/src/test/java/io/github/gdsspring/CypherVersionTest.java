package io.github.gdsspring;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.testserver.TestServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

@EnabledIfSystemProperty(named = "gds.test.line", matches = "(?i)calendar")
class CypherVersionTest {

    @Test
    void theCalendarLineReadsAQueryWithoutAVersionAsCypher25() {
        // Cypher 5 has no LET.
        assertThat(TestServer.shared()
                        .run("LET version = 25 RETURN version")
                        .get(0)
                        .get(0)
                        .asInt())
                .isEqualTo(25);
    }
}
