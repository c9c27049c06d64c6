package io.github.gdsspring.samples.batching;

import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.samples.support.Importer;
import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.SampleException;
import io.github.gdsspring.samples.support.Stage;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.data.neo4j.core.Neo4jClient;

/** The command: loads the events, runs the job once and prints its report. */
final class BatchingSample implements Sample {

    private static final String EVENT = """
            MERGE (user:User {id: row.user})
            MERGE (event:Event {id: row.id}) SET event.timestamp = row.timestamp
            MERGE (user)-[:COMMITS]->(event)""";

    /** A linked event that gains an entity is unlinked, with all that follow it, so that the job takes them as new. */
    private static final String USE = """
            MATCH (event:Event {id: row.event})
            MERGE (entity:Entity {id: row.entity})
            WITH DISTINCT event, entity WHERE NOT EXISTS { (event)-[:WITH]->(entity) }
            CREATE (event)-[:WITH]->(entity)
            WITH DISTINCT event MATCH (event)-[:SAME_CC_AS*0..]->(stale)
            WITH DISTINCT stale MATCH ()-[link:SAME_CC_AS]->(stale) DELETE link""";

    @Override
    public String name() {
        return "batching";
    }

    @Override
    public String description() {
        return "links events in time order, in parallel transactions that never share a component";
    }

    @Override
    public List<Option> options() {
        return List.of(
                new Option("data", "DIR", "events.csv (event, user, timestamp), with.csv (event, entity)"),
                new Option("batch-size", "1000", "the most events in one transaction (default: 1000)"),
                new Option("parallelism", "4", "the most transactions at a time (default: 4)"));
    }

    @Override
    public Run prepare(Options options) {
        options.bind(BatchingProperties.class);
        Optional<Events> data = options.data(Events::read, Events::generate);
        return stage -> {
            data.ifPresent(events -> load(events, stage));
            BatchReport report = stage.require(stage.bean(EventLinkingJob.class).run());
            if (report.items() == 0) {
                stage.print("There are no new events.");
            } else {
                stage.print(
                        "Linked %d events in %.1f s.",
                        report.committedItems(), report.elapsed().toMillis() / 1e3);
                stage.print("%s", report);
            }
        };
    }

    private static void load(Events data, Stage stage) {
        Importer importer = stage.importer();
        importer.schema(
                "CREATE CONSTRAINT user_id IF NOT EXISTS FOR (n:User) REQUIRE n.id IS UNIQUE",
                "CREATE CONSTRAINT event_id IF NOT EXISTS FOR (n:Event) REQUIRE n.id IS UNIQUE",
                "CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE");
        requireUnchanged(data.events(), stage.bean(Neo4jClient.class));
        long created = importer.load(new Importer.Step(data.events(), EVENT), new Importer.Step(data.uses(), USE));
        stage.print(
                "Read %d events, and stored %d new nodes and relationships.",
                data.events().size(), created);
    }

    private static void requireUnchanged(List<Events.Event> events, Neo4jClient client) {
        var rows = events.stream()
                .map(event -> List.of(event.id(), event.user(), event.timestamp()))
                .toList();
        Optional<String> changed = client.query("""
                        UNWIND $rows AS row MATCH (event:Event {id: row[0]})<-[:COMMITS]-(user)
                        WHERE user.id <> row[1] OR event.timestamp <> row[2] RETURN event.id LIMIT 1""")
                .bindAll(Map.of("rows", rows))
                .fetchAs(String.class)
                .one();
        if (changed.isPresent()) {
            throw new SampleException(
                    "Event '%s' is already stored with another user or timestamp. Give the new event an id of its own. Nothing was loaded."
                            .formatted(changed.get()));
        }
    }
}
