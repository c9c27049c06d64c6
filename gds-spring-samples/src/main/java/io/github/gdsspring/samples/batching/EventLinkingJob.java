package io.github.gdsspring.samples.batching;

import static io.github.gdsspring.algorithm.Algorithms.wcc;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.Job;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import java.util.Map;
import java.util.Optional;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.neo4j.driver.Value;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.stereotype.Component;

/** Links each new event to the ends of the {@code SAME_CC_AS} chains of the users that it connects. */
@Component
@EnableConfigurationProperties(BatchingProperties.class)
public class EventLinkingJob {

    /** Everything that the statements below follow. */
    private static final Projection EVENTS = Projection.nodes("User", "Event", "Entity")
            .relationships("COMMITS")
            .relationships("WITH", RelationshipSelection::optional)
            .relationships("SAME_CC_AS", RelationshipSelection::optional);

    /** Linking gives every event an incoming link, so the result is its own record of what has been done. */
    private static final String IS_NEW = "NOT EXISTS { (item)<-[:SAME_CC_AS]-() } AND EXISTS { (item)<-[:COMMITS]-() }";

    private static final String LINK = """
            WITH item, [(user)-[:COMMITS]->(item) | user] + [
              (item)-[:WITH]->()<-[:WITH]-(other)<-[:COMMITS]-(user)
              WHERE [other.timestamp, other.id] < [item.timestamp, item.id] | user] AS users
            UNWIND users AS user
            WITH DISTINCT item, user
            MATCH (user)-[:SAME_CC_AS*0..]->(last) WHERE NOT EXISTS { (last)-[:SAME_CC_AS]->() }
            WITH item, collect(DISTINCT last) AS ends
            FOREACH (last IN ends | CREATE (last)-[:SAME_CC_AS]->(item))""";

    /** The events that were linked without the item, although it is older and in their component. */
    private static final String OVERTAKERS = """
            MATCH (item)-[:WITH*0..2]-(other:Event)<-[:COMMITS]-()-[:SAME_CC_AS*]->(later)
            WHERE [later.timestamp, later.id] > [item.timestamp, item.id]
              AND [later.timestamp, later.id] >= [other.timestamp, other.id]""";

    private final GdsGraphs graphs;
    private final Neo4jClient client;
    private final BatchingProperties properties;

    EventLinkingJob(GdsGraphs graphs, Neo4jClient client, BatchingProperties properties) {
        this.graphs = graphs;
        this.client = client;
        this.properties = properties;
    }

    /** Returns the report, or nothing if another instance holds the lock. */
    @Scheduled(cron = "${samples.batching.cron:0 */10 * * * *}")
    @SchedulerLock(name = "batching")
    public Optional<BatchReport> run() {
        WorkItems events =
                WorkItems.of("Event").where(IS_NEW).orderBy("timestamp", "id").identifiedBy("id");
        Optional<Value> newest = newestLinked();
        if (newest.isPresent()) {
            rewind(newest.get());
            // A late event that has arrived since the rewind waits for the next run.
            events = events.where(
                    "item.timestamp > $newest OR NOT EXISTS { " + OVERTAKERS + " }", Map.of("newest", newest.get()));
        }
        ComponentBatches batches = ComponentBatches.of(EVENTS, events)
                .batchSize(properties.batchSize())
                .parallelism(properties.parallelism());
        return Optional.of(graphs.runBatches("events", batches, BatchWork.cypher(LINK)));
    }

    /** Starts the job in the background, or throws if it is running or over the memory budget. */
    public Job<?> start(GdsJobs jobs) {
        return jobs.requiringFit(EVENTS, wcc()).start("batching", this::run);
    }

    private Optional<Value> newestLinked() {
        return client.query("""
                        MATCH (event:Event) WHERE EXISTS { (event)<-[:SAME_CC_AS]-() }
                        RETURN event.timestamp ORDER BY event.timestamp DESC LIMIT 1""")
                .fetchAs(Value.class)
                .mappedBy((types, row) -> row.get(0))
                .one();
    }

    /** Unlinks the events that overtook a late one. That makes them new again, so they are relinked after it. */
    private void rewind(Value newest) {
        client.query("""
                        MATCH (item:Event) WHERE item.timestamp <= $newest AND %s
                        %s
                        WITH DISTINCT later MATCH ()-[link:SAME_CC_AS]->(later) DELETE link""".formatted(IS_NEW, OVERTAKERS))
                .bind(newest)
                .to("newest")
                .run();
    }
}
