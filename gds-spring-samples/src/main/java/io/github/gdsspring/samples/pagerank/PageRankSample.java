package io.github.gdsspring.samples.pagerank;

import io.github.gdsspring.samples.support.Importer;
import io.github.gdsspring.samples.support.Importer.Step;
import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Loads friendships, ranks people once and prints the five most central. */
final class PageRankSample implements Sample {

    record Friendship(
            String id, @Nullable String name, @Nullable String friendId) {}

    @Override
    public String name() {
        return "pagerank";
    }

    @Override
    public String description() {
        return "finds the five most central people among friends";
    }

    @Override
    public List<Option> options() {
        return List.of(new Option("data", "FILE", "id, name, friendId"));
    }

    @Override
    public Run prepare(Options options) {
        Optional<List<Friendship>> friendships = options.data(PageRankSample::read, PageRankSample::generate);
        return stage -> {
            friendships.ifPresent(rows -> stage.printLoaded(rows.size(), load(stage.importer(), rows)));
            stage.printStored(stage.require(stage.bean(PageRankJob.class).run()));
            stage.print("%n%8s  %-8s  %s", "Rank", "Id", "Name");
            for (People.Person person : stage.bean(People.class).mostCentral(5)) {
                stage.print("%8.4f  %-8s  %s", person.rank(), person.id(), Objects.toString(person.name(), "-"));
            }
        };
    }

    private static List<Friendship> read(Path file) {
        return Table.read(file, "id", "name", "friendId")
                .map(row -> new Friendship(row.text("id"), row.optionalText("name"), row.optionalText("friendId")));
    }

    /** Each newcomer befriends two of those who came before. */
    private static List<Friendship> generate() {
        Random random = new Random(1);
        return IntStream.range(0, 200)
                .map(row -> row / 2 + 1)
                .mapToObj(id -> new Friendship("" + id, "Person " + id, "" + (1 + random.nextInt(id))))
                .toList();
    }

    private static long load(Importer importer, List<Friendship> rows) {
        importer.schema("CREATE CONSTRAINT person_id IF NOT EXISTS FOR (p:Person) REQUIRE p.id IS UNIQUE");
        // The friend is merged, not matched, since their own row may come later or never.
        return importer.load(new Step(rows, """
                MERGE (person:Person {id: row.id})
                SET person.name = coalesce(row.name, person.name)
                WITH person, row WHERE row.friendId <> row.id
                MERGE (friend:Person {id: row.friendId})
                MERGE (person)-[:KNOWS]-(friend)"""));
    }
}
