package io.github.gdsspring.samples.fraud;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.samples.SampleTest;
import io.github.gdsspring.testserver.SharedData;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class FraudTest extends SampleTest {

    private static final String SCORED =
            "MATCH (a:Account) WHERE a.fraudScore IS NOT NULL OR a.communityId IS NOT NULL RETURN a.accountNumber";

    @Test
    void findsThePlantedRingsAndASecondRunChangesNothing() {
        String data = "--data="
                + file(
                        "in.csv",
                        PlantedRings.generate().entries().stream()
                                .map(e -> e.source() + "," + e.target() + "," + e.amount() + "," + e.timestamp())
                                .collect(Collectors.joining("\n", "source,target,amount,time\n", "")));

        assertThat(run("fraud", data)).contains("accounts: 4").contains("RING-A", "RING-B", "RING-C", "RING-D");
        assertThat(column("MATCH (a:Account) RETURN a.accountNumber ORDER BY a.fraudScore DESC LIMIT 18"))
                .allMatch(number -> number.toString().matches("RING-[ABC].*"));
        assertThat(column("MATCH (a:Account) WHERE a.accountNumber STARTS WITH 'RING' RETURN DISTINCT a.communityId"))
                .hasSize(4);

        List<Object> before = snapshot();
        assertThat(run("fraud", data)).contains("nothing new", "nothing changed");
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void takesAFileWithoutComplaintsOrTimesAndKeepsIdenticalRows() {
        String data = "--data="
                + file("in.csv", "source,target,amount\n007,7,50\n007,7,50\n7,c,100\nc,007,100\nx,y,5\nx,x,1");

        assertThat(run("fraud", data)).contains("Rings among 5 accounts: 1", "100% of its money goes round inside");
        assertThat(run("fraud", data)).contains("nothing new");
        assertThat(column("MATCH ({accountNumber: '007'})-[t:TRANSFER]->() RETURN t.amount"))
                .containsExactly(50.0, 50.0);
        assertThat(attempt("fraud", data, "--window=7d").err()).contains("in.csv has no times");
    }

    @Test
    void takesAFileOfOneComplaint() {
        run("fraud", "--data=" + file("in.csv", "source,target,rating\na,b,-3"));

        // One ordinary voice against five of doubt.
        assertThat(column("MATCH (a:Account) RETURN round(a.fraudScore, 3) ORDER BY a.accountNumber"))
                .containsExactly(0.0, 0.167);
    }

    @Test
    @Tag("slow")
    void clearsAccountsThatLeftTheWindowAndKeepsResultsWhenRejected() {
        run("fraud", "--data=" + file("in.csv", """
                source,target,amount,time
                old,a,100,2024-01-01
                a,b,100,2024-03-01
                small,a,9,2024-03-01
                angry,b,-1,2024-03-02
                late,b,100,2024-03-10"""));
        assertThat(column(SCORED)).hasSize(6);

        run("fraud", "--window=30d", "--until=2024-03-10", "--min-amount=10");
        assertThat(column(SCORED)).containsExactlyInAnyOrder("a", "b", "angry");

        List<Object> before = snapshot();
        assertThat(attempt("fraud", "--analytics.gds.max-estimated-bytes=1KB").err())
                .hasLineCount(1)
                .contains("rejected", "analytics.gds.max-estimated-bytes");
        assertThat(attempt("fraud", "--window=1d").err()).contains("rejected");
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void aWrongPasswordGetsOneLineThatNamesTheProperties() {
        Outcome outcome = Outcome.of(
                "fraud",
                "--spring.neo4j.uri=" + server.uri(),
                "--spring.neo4j.authentication.username=nobody",
                "--spring.neo4j.authentication.password=wrong");

        assertThat(outcome.status()).isOne();
        assertThat(outcome.err()).hasLineCount(1).contains("unauthorized", "spring.neo4j.authentication");
    }

    @Test
    void putsNeitherGeneratedDataNorPartOfAFileIntoTheUsersServer() {
        assertThat(attempt("fraud").toString()).contains("--data");
        assertThat(snapshot()).isEmpty();

        server.run("CREATE CONSTRAINT FOR ()-[c:COMPLAINED_ABOUT]-() REQUIRE c.amount IS UNIQUE");
        Outcome refusedByServer =
                attempt("fraud", "--data=" + file("in.csv", "source,target,amount\na,b,1\na,b,-1\nb,a,-1"));

        assertThat(refusedByServer.status()).isEqualTo(1);
        assertThat(refusedByServer.err()).contains("COMPLAINED_ABOUT").hasLineCount(1);
        assertThat(snapshot()).isEmpty();
    }

    @Test
    @Tag("nightly")
    void beatsAPlainCountOfComplaintsOnBitcoinOtc() {
        String output = run(
                "fraud",
                "--data=" + SharedData.path("bitcoin-otc/ratings.csv"),
                "--labels=" + SharedData.path("bitcoin-otc/labels.csv"));

        assertThat(output).contains("5881 accounts", "51 by a plain count");
        assertThat(figure(output, "(\\d+) by fraudScore")).isGreaterThan(51);
        // 3% of all accounts are labelled.
        assertThat(figure(output, "precision (\\S+)")).isGreaterThan(0.25);
        assertThat(run("fraud")).contains("nothing changed");
    }
}
