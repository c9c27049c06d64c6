package io.github.gdsspring.samples.fraud;

import static io.github.gdsspring.samples.fraud.UpgradeTest.ADOPT;
import static io.github.gdsspring.samples.fraud.UpgradeTest.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.gdsspring.embedded.EmbeddedNeo4j;
import io.github.gdsspring.samples.SampleTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.neo4j.driver.GraphDatabase;
import org.springframework.core.io.ClassPathResource;
import org.springframework.util.FileSystemUtils;

/** Builds the first release from its commit, lets it write, and upgrades what it wrote. Needs git, tar and Maven. */
@Tag("nightly")
class FirstReleaseTest extends SampleTest {

    private static final String COMMIT = "45ae829422de839a88523489ffb8c81092e88575";

    private static final Path ROOT =
            Path.of(System.getProperty("gds.test.root", "..")).toAbsolutePath();
    private static final Path EXPORT = ROOT.resolve("gds-spring-samples/target/first-release");
    private static final Path LOG = EXPORT.resolve("last-command.log");

    @BeforeAll
    static void build() throws IOException, InterruptedException {
        FileSystemUtils.deleteRecursively(EXPORT);
        Files.createDirectories(EXPORT);
        try {
            assumeTrue(
                    exitStatus(ROOT, List.of("git", "cat-file", "-e", COMMIT + "^{commit}")) == 0,
                    "This is no git checkout with the commit " + COMMIT + ". Fetch the whole history.");
        } catch (IOException absent) {
            abort("git cannot be run: " + absent.getMessage());
        }
        execute(ROOT, List.of("git", "archive", "--output=" + EXPORT.resolve("source.tar"), COMMIT));
        execute(EXPORT, List.of("tar", "-xf", "source.tar"));
        execute(
                EXPORT,
                List.of(
                        "mvn",
                        "-B",
                        "-q",
                        "-Dquick",
                        "-Dmaven.test.skip",
                        "-pl",
                        "gds-spring-samples",
                        "-am",
                        "package"));
    }

    @Test
    void upgradesADatabase() throws Exception {
        Path ledger = file(
                "in.csv",
                PlantedRings.generate().entries().stream()
                        .map(e -> e.source() + "," + e.target() + "," + e.amount() + "," + e.timestamp())
                        .collect(Collectors.joining("\n", "source,target,amount,time\n", "")));
        assertThat(firstRelease(onSharedServer("fraud", "--data=" + ledger))).contains("accounts: 4");
        List<Object> before = snapshot();

        assertRefused(attempt("fraud"));
        assertThat(attempt("fraud", "--analytics.gds.results.adopt=communityId,fraudScore")
                        .err())
                .contains("adopt=ringRisk,ringReason");
        assertThat(snapshot()).isEqualTo(before);

        assertThat(run("fraud", ADOPT)).contains("nothing changed", "accounts: 4");
        assertThat(run("fraud")).contains("nothing changed");
        assertThat(snapshot()).isEqualTo(before);

        // The two releases share a lock, and the first can still run beside the records.
        assertThat(firstRelease(onSharedServer("fraud"))).contains("nothing changed");
        assertThat(column("MATCH (lock:shedlock) RETURN lock.name")).containsExactly("fraud");
        server.run("MATCH (lock:shedlock) SET lock.lock_until = toString(datetime() + duration('PT1H'))");
        assertThat(attempt("fraud").err()).contains("another instance holds its lock");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pagerank  | rank       | id,name,friendId    | %d,Ada,%d
            recommend | SIMILAR_TO | customer,product,at | c%d,p%d,2024-01-01
            """)
    void upgradesTheOtherSamples(String sample, String result, String header, String row) throws Exception {
        Random random = new Random(1);
        Path rows = file(
                "in.csv",
                Stream.generate(() -> row.formatted(random.nextInt(40), random.nextInt(30)))
                        .limit(200)
                        .collect(Collectors.joining("\n", header + "\n", "")));
        firstRelease(onSharedServer(sample, "--data=" + rows));
        List<Object> before = snapshot();
        String adopt = "--analytics.gds.results.adopt=" + result;

        assertThat(attempt(sample).err().strip()).endsWith(adopt);
        assertThat(run(sample, adopt)).contains("nothing changed");
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void upgradesTheDataFolderOfAnEmbeddedServer() throws Exception {
        Path data = folder.resolve("data");
        String ledger = "--data=" + new ClassPathResource("first-release/ledger.csv").getFile();
        String embedded = "--analytics.gds.embedded.data-directory=" + data;
        firstRelease("fraud", ledger, embedded);

        String written = dump(data);
        Files.writeString(EXPORT.resolve("database.cypher"), written);
        assertThat(Dump.withoutHolders(written)).isEqualTo(Dump.withoutHolders(UpgradeTest.fixture()));

        assertRefused(Outcome.of("fraud", ledger, embedded));
        assertRefused(Outcome.of("serve", "--port=0", "--samples.fraud." + ledger.substring(2), embedded));
        Outcome adopted = Outcome.of("fraud", ledger, embedded, ADOPT);
        assertThat(adopted.out()).as(adopted.err()).contains("nothing new", "nothing changed");

        String upgraded = dump(data);
        assertThat(Dump.withoutHolders(upgraded)).isEqualTo(Dump.withoutHolders(written));
        assertThat(upgraded).as("the lock was taken again").isNotEqualTo(written);
    }

    private static String dump(Path data) {
        try (EmbeddedNeo4j own = EmbeddedNeo4j.builder().dataDirectory(data).start();
                Driver driver = GraphDatabase.driver(own.uri(), AuthTokens.basic(own.username(), own.password()))) {
            return Dump.of(driver);
        }
    }

    private static String firstRelease(String... args) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-jar",
                "gds-spring-samples/target/gds-spring-samples.jar"));
        command.addAll(List.of(args));
        return execute(EXPORT, command);
    }

    private static String execute(Path directory, List<String> command) throws IOException, InterruptedException {
        int status = exitStatus(directory, command);
        String output = Files.readString(LOG);
        assertThat(status).as("%s printed:%n%s", command.get(0), output).isZero();
        return output;
    }

    private static int exitStatus(Path directory, List<String> command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(LOG.toFile())
                .start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES))
                    .as("%s ended in time", command.get(0))
                    .isTrue();
            return process.exitValue();
        } finally {
            process.destroyForcibly();
        }
    }
}
