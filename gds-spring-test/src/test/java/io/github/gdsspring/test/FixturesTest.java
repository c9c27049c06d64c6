package io.github.gdsspring.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.ApplicationContext;

@CypherFixture("fixtures/awkward.cypher")
class FixturesTest extends FraudSlice {

    @Test
    void loadsSchemaCommentsAndSemicolonsInStrings() {
        assertThat(column("MATCH (n:Note {seen: true}) RETURN n.text"))
                .containsExactlyInAnyOrder("a; b", "it's \"quoted\"; http://example.com", "café \\");
        assertThat(column("SHOW INDEXES YIELD name, state WHERE name = 'note_text' RETURN state"))
                .containsExactly("ONLINE");
    }

    @Test
    void namesTheFileAndStatementThatFailed() {
        var failures = Scenarios.run(Faulty.class);

        assertThat(failures.get("misspelt").orElseThrow())
                .hasMessageContainingAll(
                        "Statement 2 of the fixture fixtures/broken.cypher, which starts at line 4",
                        "(line 5)",
                        "Invalid input",
                        "CRAETE (:Broken)");
        assertThat(failures.get("absent").orElseThrow())
                .hasMessageContaining("The fixture nowhere.cypher does not exist");
    }

    @Test
    void refusesAnotherEncoding(@TempDir Path folder, @Autowired ApplicationContext context) throws IOException {
        Path file = Files.writeString(folder.resolve("old.cypher"), "CREATE ({x: 'é'})", StandardCharsets.ISO_8859_1);

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Fixtures.load(context, file.toUri().toString(), context.getBean(OwnServer.class)))
                .withMessageContaining("old.cypher is not UTF-8");
    }

    @Nested
    @CypherFixture({"fixtures/newcomer.cypher", "transfers.cypher"})
    class Within {

        @Test
        void addsUpFromTheOutsideAndLoadsEachFileOnce() {
            assertThat(column("MATCH (a)-->({owner: 'gus'}) RETURN a.owner")).containsExactly("ann");
            assertThat(column("MATCH (n:Note) RETURN n.text")).hasSize(3);
        }
    }

    @Disabled(Scenarios.MEANT_TO_FAIL)
    static class Faulty extends FraudSlice {

        @Test
        @CypherFixture("fixtures/broken.cypher")
        void misspelt() {}

        @Test
        @CypherFixture("nowhere.cypher")
        void absent() {}
    }
}
