package io.github.gdsspring.samples.fraud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.samples.SampleTest;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;

/** The fraud job on a dump of what the first release stored. {@link FirstReleaseTest} checks the dump against that release. */
class UpgradeTest extends SampleTest {

    static final String ADOPT = "--analytics.gds.results.adopt=communityId,fraudScore,ringRisk,ringReason";

    @Test
    void isRefusedUntilItsResultsAreAdoptedAndThenChangesNothing() throws IOException {
        Stream.of(fixture().split(";\n")).forEach(server::run);
        List<Object> before = snapshot();

        assertRefused(attempt("fraud"));
        assertThat(snapshot()).isEqualTo(before);

        assertThat(run("fraud", ADOPT)).contains("nothing changed");
        assertThat(snapshot()).isEqualTo(before);
        assertThat(column("MATCH (lock:shedlock) RETURN lock.locked_by"))
                .singleElement()
                .asString()
                .doesNotContain("first-release");
    }

    static String fixture() throws IOException {
        return new ClassPathResource("first-release/database.cypher")
                .getContentAsString(UTF_8)
                .lines()
                .filter(line -> !line.startsWith("//"))
                .collect(Collectors.joining("\n", "", "\n"));
    }

    static void assertRefused(Outcome outcome) {
        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).hasLineCount(1).contains("Account", "Nothing was written");
        assertThat(outcome.err().strip()).endsWith(ADOPT);
    }
}
