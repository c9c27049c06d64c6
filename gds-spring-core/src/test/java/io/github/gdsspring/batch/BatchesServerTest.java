package io.github.gdsspring.batch;

import io.github.gdsspring.ServerTest;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.List;
import java.util.Map;

/** Tasks that append their number to the log of their queue, so that the log shows what ran and in what order. */
abstract class BatchesServerTest extends ServerTest {

    static final StoreProjection QUEUES = Projection.nodes("Task", "Queue").relationships("IN");
    static final WorkItems TASKS = WorkItems.of("Task").orderBy("number").identifiedBy("id");
    static final ComponentBatches BATCHES = ComponentBatches.of(QUEUES, TASKS).parallelism(2);

    static final String APPEND = """
            SET item.runs = coalesce(item.runs, 0) + 1
            WITH item MATCH (item)-[:IN]->(queue) SET queue.log = queue.log + item.number""";

    /** Creates queues a, b, ... with the tasks a1, a2, ..., which are stored in descending order. */
    final void createQueues(Integer... sizes) {
        server.run("""
                UNWIND range(0, size($sizes) - 1) AS i CREATE (queue:Queue {id: substring('abcdefgh', i, 1), log: []})
                WITH queue, i UNWIND range($sizes[i], 1, -1) AS number
                CREATE (:Task {id: queue.id + number, number: number})-[:IN]->(queue)""", Map.of("sizes", List.of(sizes)));
    }

    final BatchReport append(ComponentBatches batches) {
        return graphs.runBatches("tasks", batches, BatchWork.cypher(APPEND));
    }

    /** Returns the log of each queue as text, such as 123. */
    final List<Object> logs() {
        return column("MATCH (q:Queue) RETURN reduce(text = '', n IN q.log | text + n) ORDER BY q.id");
    }

    static boolean has(Batch batch, String id) {
        return batch.items().stream().anyMatch(item -> id.equals(item.get("id")));
    }
}
