package io.github.gdsspring.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The ways in which a partition can be too narrow, and those in which it only seems so. */
class PartitionTest extends BatchesServerTest {

    private static final String A_AND_B = "MATCH (a:Queue {id: 'a'}), (b:Queue {id: 'b'}) ";

    @BeforeEach
    void twoQueues() {
        createQueues(2, 2);
    }

    @Test
    void aTypeThatJoinsComponentsIsRefusedUnlessWaivedOrProjected() {
        run(A_AND_B + "CREATE (a)-[:FEEDS]->(b), (a)-[:`LOOKS LIKE`]->(b), (a)-[:LOOP]->(a)");

        assertRefused(BATCHES, "FEEDS", "LOOKS LIKE");
        assertRefused(BATCHES.waive("LOOKS LIKE", "FEDS"), "FEEDS");
        assertThat(append(BATCHES.waive("FEEDS", "LOOKS LIKE")).components()).isEqualTo(2);
        assertThat(append(ComponentBatches.of(QUEUES.relationships("FEEDS"), TASKS))
                        .components())
                .isEqualTo(1);
    }

    @Test
    void aJoinThroughNodesThatAreLeftOutIsRefused() {
        run(A_AND_B + "CREATE (a)-[:ON]->(:Host)-[:AT]->()-[:PART_OF]->(:Site)<-[:AT]-(:Host)<-[:ON]-(b)");

        assertRefused(BATCHES, "AT", "ON", "PART_OF");
        assertThat(append(BATCHES.waive("PART_OF")).committedItems()).isEqualTo(4);
    }

    @Test
    void aJoinAmongMoreNeighboursThanOneSliceHoldsIsRefused() {
        run(
                A_AND_B
                        + "UNWIND range(1, 9000) AS i CREATE (a)-[:NOTE]->(note) WITH * WHERE i = 4500 CREATE (note)-[:BY]->()<-[:ON]-(b)");

        assertRefused(BATCHES, "BY", "NOTE", "ON");
    }

    @Test
    void aJoinThroughAComponentWithoutItemsIsRefused() {
        run(A_AND_B + "CREATE (a)-[:FEEDS]->(:Queue)<-[:IN]-(:Task {id: 'old', number: 0})<-[:FEEDS]-(b)");

        assertRefused(ComponentBatches.of(QUEUES, TASKS.where(Filter.atLeast("number", 1))), "FEEDS", "IN");
    }

    @Test
    void aProjectedTypeWhoseOtherEndIsLeftOutIsRefused() {
        assertRefused(ComponentBatches.of(Projection.nodes("Task").relationships("IN"), TASKS), "IN");
        assertRefused(ComponentBatches.of(Projection.nodes("Task").relationships(Projection.ALL), TASKS), "IN");
        assertRefused(ComponentBatches.of(Projection.nodes("Task", "Queue"), TASKS), "IN");
    }

    @Test
    void nodesWithTwoLabelsDoNotMakeUpForThoseWithNone() {
        run(A_AND_B + "SET a:Urgent REMOVE b:Queue");

        assertRefused(ComponentBatches.of(QUEUES.nodes("Urgent"), TASKS), "IN");
    }

    @Test
    void filtersThatCutAComponentAreRefused() {
        run("MATCH (task)-[r:IN]->() SET r.number = task.number");

        var someRelationships =
                Projection.nodes("Task", "Queue").relationships("IN", r -> r.where(Filter.equalTo("number", 1)));
        var someQueues = Projection.nodes("Task")
                .nodes("Queue", queue -> queue.where(Filter.equalTo("id", "a")))
                .relationships("IN");
        assertRefused(ComponentBatches.of(someRelationships, TASKS), "IN");
        assertRefused(ComponentBatches.of(someQueues, TASKS), "IN");
    }

    @Test
    void itemsOutsideTheProjectionAreRefusedIfTheyTouchOthers() {
        var someTasks = Projection.nodes("Queue")
                .nodes("Task", task -> task.where(Filter.equalTo("number", 1)))
                .relationships("IN");

        assertThatExceptionOfType(NarrowPartitionException.class)
                .isThrownBy(() -> append(ComponentBatches.of(someTasks, TASKS)))
                .withMessageContaining("2 work items are not in the projection")
                .withMessageContaining("waive(\"IN\")");
        assertRefused(ComponentBatches.of(Projection.nodes("Queue"), TASKS), "IN");
    }

    @Test
    void isolatedItemsAreCoveredEvenIfTheProjectionDropsThem() {
        run("CREATE (:Task {id: 'x', number: 1}), (:Task {id: 'y', number: 1})");
        var connectedOnly = Projection.cypher("MATCH (source:Task)-[:IN]->(target) RETURN source, target");

        assertThat(append(BATCHES).components()).isEqualTo(4);
        assertThat(append(ComponentBatches.of(connectedOnly, TASKS)).components())
                .isEqualTo(4);
        assertThat(count("(:Task {runs: 2})")).isEqualTo(6);
    }

    @Test
    void typesThatJoinNothingNeedNoWaiver() {
        run(A_AND_B + "CREATE (a)-[:NOTE]->()-[:BY]->(), (b)-[:NOTE]->(), (a)-[:FEEDS]->(:Queue), ()-[:FAR]->()");

        assertThat(append(BATCHES).committedItems()).isEqualTo(4);
    }

    @Test
    void aTypeThatTheWorkCreatedCountsOnceItJoinsComponents() {
        var link = BatchWork.cypher(
                "MATCH (item)-[:IN]->()<-[:IN]-(next {number: item.number + 1}) MERGE (item)-[:THEN]->(next)");
        graphs.runBatches("links", BATCHES, link);
        assertThat(graphs.runBatches("links", BATCHES, link).components()).isEqualTo(2);

        run("MATCH (:Task {id: 'a2'})-[r:IN]->() DELETE r");

        assertRefused(BATCHES, "THEN");
    }

    private void assertRefused(ComponentBatches batches, String... types) {
        assertThatExceptionOfType(NarrowPartitionException.class)
                .isThrownBy(() -> append(batches))
                .satisfies(refusal -> assertThat(refusal.getTypes()).containsExactly(types));
        assertThat(count("(task:Task) WHERE task.runs IS NOT NULL")).isZero();
    }
}
