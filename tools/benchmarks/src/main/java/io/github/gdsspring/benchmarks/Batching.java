package io.github.gdsspring.benchmarks;

import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.benchmarks.Race.Outcome;
import io.github.gdsspring.projection.Projection;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Links each event, in time order, to the ends of the chains of the users that it connects. */
final class Batching {

    private static final String LINK = """
            WITH item, [(user)-[:COMMITS#]->(item) | user] + [
              (item)-[:WITH#]->()<-[:WITH#]-(other)<-[:COMMITS#]-(user) WHERE other.timestamp < item.timestamp | user] AS users
            UNWIND users AS user
            WITH DISTINCT item, user
            MATCH (user)-[:SAME_CC_AS#*0..]->(last) WHERE NOT EXISTS { (last)-[:SAME_CC_AS#]->() }
            WITH item, collect(DISTINCT last) AS ends
            FOREACH (last IN ends | CREATE (last)-[:SAME_CC_AS#]->(item))""";

    private Batching() {}

    static void run(Bench bench) {
        int events = bench.scaled(100_000);
        UnaryOperator<String> named = text -> text.replace("#", String.valueOf(events));
        // Groups of five users with ten events, of which some share an entity.
        bench.create("Event" + events, named.apply("""
                UNWIND range(0, # / 10 - 1) AS group
                CALL (group) {
                  WITH group, COLLECT { UNWIND range(1, 13) AS i RETURN i } AS numbers
                  UNWIND numbers AS i CREATE (entity:Entity#) WITH group, collect(entity) AS entities
                  UNWIND range(1, 5) AS i CREATE (user:User#) WITH group, entities, collect(user) AS users
                  UNWIND range(0, 9) AS i
                  WITH users[(i * 3 + group) % 5] AS user, entities[i] AS own, entities[(i * i + group + 1) % 13] AS shared, i * # + group AS timestamp
                  CREATE (user)-[:COMMITS#]->(event:Event# {timestamp: timestamp})-[:WITH#]->(own)
                  WITH * WHERE own <> shared CREATE (event)-[:WITH#]->(shared)
                } IN TRANSACTIONS OF 1000 ROWS"""));
        Runnable unlink = () -> bench.run(
                named.apply("MATCH ()-[r:SAME_CC_AS#]->() CALL (r) { DELETE r } IN TRANSACTIONS OF 10000 ROWS"));
        Supplier<Outcome> links = () ->
                Outcome.of(bench.run(named.apply("MATCH (a)-[:SAME_CC_AS#]->(b) RETURN id(a) + '-' + id(b)")).stream()
                        .map(row -> row.get(0).asString())
                        .toList());
        Projection projection = Projection.nodes(named.apply("User#"), named.apply("Event#"), named.apply("Entity#"))
                .relationships(named.apply("COMMITS#"), named.apply("WITH#"));
        ComponentBatches batches = ComponentBatches.of(
                projection, WorkItems.of(named.apply("Event#")).orderBy("timestamp"));

        new Race(bench, "Component batches on %,d events".formatted(events))
                .add("sequential", unlink, () -> {
                    bench.run(named.apply(
                            "MATCH (item:Event#) WITH item ORDER BY item.timestamp CALL (item) { %s } IN TRANSACTIONS OF 1000 ROWS"
                                    .formatted(LINK)));
                    return links;
                })
                .add("concurrent", unlink, () -> {
                    bench.run(
                            named.apply(
                                    "CALL gds.graph.project('events', ['User#', 'Event#', 'Entity#'], ['COMMITS#', 'WITH#']) YIELD nodeCount"));
                    bench.run(named.apply("""
                            CALL gds.wcc.stream('events') YIELD nodeId, componentId
                            WITH gds.util.asNode(nodeId) AS event, componentId WHERE event:Event#
                            WITH event, componentId ORDER BY event.timestamp
                            WITH componentId, collect(event) AS items
                            CALL (items) { UNWIND items AS item CALL (item) { %s } } IN CONCURRENT TRANSACTIONS OF 100 ROWS""".formatted(LINK)));
                    bench.run("CALL gds.graph.drop('events') YIELD graphName");
                    return links;
                })
                .add(Race.LIBRARY, unlink, () -> {
                    bench.graphs().runBatches("events", batches, BatchWork.cypher(named.apply(LINK)));
                    return links;
                })
                .run(2, bench.rounds());
    }
}
