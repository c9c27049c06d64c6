package io.github.gdsspring.samples;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.samples.SampleTest.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineTest {

    /** The server's line is invalid, so any attempt to start it would give another message. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            froud                         | fraud, pagerank, recommend, routes
            --dta=x.csv                   | fraud has no option '--dta=x.csv'. Its options are --data=FILE
            pagerank --data x.csv         | --data needs a value
            fraud --data=absent.csv       | absent.csv does not exist.
            fraud --data=a.b=c.csv        | a.b=c.csv does not exist.
            fraud --window=soon           | window cannot be 'soon'
            fraud --min-amount=-1         | --min-amount must not be negative.
            recommend --method=magic      | method cannot be 'magic'
            recommend --cutoff=01/02/2024 | cutoff cannot be '01/02/2024'
            recommend --cutoff=1999-01-01 | Choose a --cutoff within the data.
            routes --to=XYZ               | no airport has the code or id 'XYZ'
            routes --k=0                  | --k must be at least 1.
            """)
    void refusesBadInputInOneLineBeforeAnyServerStarts(String command, String message) {
        Outcome outcome = Outcome.of((command + " --analytics.gds.embedded.line=none").split(" "));

        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message).hasLineCount(1);
    }

    @Test
    void helpListsEverySample() {
        Outcome outcome = Outcome.of("--help");

        assertThat(outcome.status()).isZero();
        assertThat(outcome.out()).contains("fraud:", "pagerank:", "recommend:", "routes:", "--min-amount=");
    }
}
