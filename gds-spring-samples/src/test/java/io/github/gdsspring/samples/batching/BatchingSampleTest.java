package io.github.gdsspring.samples.batching;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.samples.SamplesApplication;
import io.github.gdsspring.testserver.SharedData;
import io.github.gdsspring.testserver.TestServer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchingSampleTest {

    private final TestServer server = TestServer.shared();

    @TempDir
    Path folder;

    @BeforeEach
    void wipe() {
        server.wipe();
    }

    @Test
    void equalsAUnionFindAndLaterRunsHandleOnlyWhatIsNew() throws IOException {
        List<Event> all = random(1, 400);
        List<Event> early = all.stream().filter(event -> event.time() < 100).toList();

        assertThat(run(early)).contains("Linked %d events".formatted(early.size()));
        assertThat(links()).containsExactlyInAnyOrderElementsOf(unionFind(early));
        List<String> earlyLinks = linkIds();

        assertThat(run(all)).contains("Linked %d events".formatted(all.size() - early.size()));
        assertThat(links()).containsExactlyInAnyOrderElementsOf(unionFind(all));
        List<String> allLinks = linkIds();
        assertThat(allLinks).containsAll(earlyLinks);

        assertThat(run(all)).contains("There are no new events.");
        assertThat(linkIds()).containsExactlyInAnyOrderElementsOf(allLinks);
    }

    @Test
    @Tag("slow")
    void eventsAndEntitiesThatArriveLateGiveTheResultOfArrivingOnTime() throws IOException {
        List<Event> all = random(2, 400);
        List<Event> onTime = all.subList(0, 370);
        List<Event> lackingEntities = IntStream.range(0, onTime.size())
                .mapToObj(i -> i % 20 == 0 ? onTime.get(i).withoutEntities() : onTime.get(i))
                .toList();

        run(lackingEntities);
        run(onTime);
        assertThat(links()).containsExactlyInAnyOrderElementsOf(unionFind(onTime));

        run(all.subList(onTime.size(), all.size()));
        assertThat(links()).containsExactlyInAnyOrderElementsOf(unionFind(all));
    }

    @Test
    void refusesInputThatContradictsItselfOrTheDatabase() throws IOException {
        Event first = new Event("007", "ann", 1, List.of("card"));
        Event moved = new Event("007", "ann", 2, List.of("card"));

        write(List.of(first, moved));
        assertThat(command(1, folder)).contains("events.csv, line 3", "another user or timestamp");

        write(List.of(first));
        Files.writeString(folder.resolve("with.csv"), "event,entity\n7,card\n");
        assertThat(command(1, folder)).contains("with.csv, line 2", "'7' is not in events.csv");

        run(List.of(first));
        write(List.of(moved));
        assertThat(command(1, folder)).contains("Event '007' is already stored");
        assertThat(links()).containsExactly("ann,007");
    }

    @Test
    @Tag("nightly")
    void givesTheKnownAnswerWithoutADeadlockTwentyTimes() throws IOException {
        Path data = SharedData.path("events");
        List<String> lines = Files.readAllLines(data.resolve("expected-same-cc-as.csv"));
        List<String> expected = lines.stream().skip(1).sorted().toList();

        for (int run = 0; run < 20; run++) {
            server.run("MATCH ()-[link:SAME_CC_AS]->() DELETE link");
            assertThat(run == 0 ? command(0, data) : command(0)).contains("Linked 10000 events");
            assertThat(links()).isEqualTo(expected);
        }
    }

    /** Twenty groups of very different sizes, with timestamps that often tie. */
    private static List<Event> random(int seed, int count) {
        Random random = new Random(seed);
        List<Event> events = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int group = random.nextInt(1 + random.nextInt(20));
            List<String> entities = random.ints(random.nextInt(3), 0, 30)
                    .mapToObj(entity -> "x" + group + "-" + entity)
                    .toList();
            events.add(new Event("e" + i, "u" + group + "-" + random.nextInt(15), random.nextInt(150), entities));
        }
        return events;
    }

    /** Each event becomes the root of the sets of its user and its entities. */
    private static Set<String> unionFind(List<Event> events) {
        Map<String, String> parent = new HashMap<>();
        Set<String> links = new HashSet<>();
        for (Event event : events.stream()
                .sorted(Comparator.comparing(Event::time).thenComparing(Event::id))
                .toList()) {
            for (String member : Stream.concat(Stream.of(event.user()), event.entities().stream())
                    .toList()) {
                String root = member;
                while (parent.containsKey(root)) {
                    root = parent.get(root);
                }
                if (!root.equals(event.id())) {
                    parent.put(root, event.id());
                    links.add(root + "," + event.id());
                }
            }
        }
        links.removeIf(link -> link.startsWith("x"));
        return links;
    }

    private String run(List<Event> events) throws IOException {
        write(events);
        return command(0, folder, "--batch-size=25");
    }

    private void write(List<Event> events) throws IOException {
        List<String> rows = new ArrayList<>(List.of("event,user,timestamp"));
        List<String> uses = new ArrayList<>(List.of("event,entity"));
        for (Event event : events) {
            rows.add(event.id() + "," + event.user() + "," + event.time());
            event.entities().forEach(entity -> uses.add(event.id() + "," + entity));
        }
        Files.write(folder.resolve("events.csv"), rows);
        Files.write(folder.resolve("with.csv"), uses);
    }

    private String command(int status, Path data, String... options) {
        return command(
                status,
                Stream.concat(Stream.of("--data=" + data), Stream.of(options)).toArray(String[]::new));
    }

    private String command(int status, String... options) {
        Stream<String> connected = Stream.of(
                "batching",
                "--spring.neo4j.uri=" + server.uri(),
                "--spring.neo4j.authentication.username=" + server.username(),
                "--spring.neo4j.authentication.password=" + server.password());
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        PrintStream stream = new PrintStream(output, true, UTF_8);
        int actual = SamplesApplication.run(
                stream, stream, Stream.concat(connected, Stream.of(options)).toArray(String[]::new));
        assertThat(actual).as(output.toString(UTF_8)).isEqualTo(status);
        return output.toString(UTF_8);
    }

    private List<String> links() {
        return texts("MATCH (a)-[:SAME_CC_AS]->(b) RETURN a.id + ',' + b.id");
    }

    private List<String> linkIds() {
        return texts("MATCH (a)-[link:SAME_CC_AS]->(b) RETURN elementId(link) + a.id + b.id");
    }

    private List<String> texts(String query) {
        return server.run(query).stream()
                .map(row -> row.get(0).asString())
                .sorted()
                .toList();
    }

    private record Event(String id, String user, int time, List<String> entities) {

        Event withoutEntities() {
            return new Event(id, user, time, List.of());
        }
    }
}
