package io.github.gdsspring.advice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** The base of tests in which a call is refused, and the next one follows the message's advice and succeeds. */
abstract class AdviceServerTest extends ServerTest {

    static final NodeRef A = account("a");
    static final String ROWS = "MATCH (source:Account)-[t:TRANSFER]->(target) ";
    static final String ENDS = "RETURN source, target";
    static final GraphSize LINKED = new GraphSize(6, 7);

    /** The ages are 1 for a to 7 for g, and a, b and c are team 1. */
    @Override
    protected String[] fixture() {
        return new String[] {ACCOUNTS, """
                UNWIND range(1, 7) AS age MATCH (a:Account {accountNumber: substring('abcdefg', age - 1, 1)})
                SET a.age = age, a.team = CASE WHEN age < 4 THEN 1 ELSE 2 END"""};
    }

    /** Every message must also be short, and free of class names and of the statements that the library adds. */
    static <T extends Throwable> T refused(Class<T> type, ThrowingCallable call, String... words) {
        Throwable thrown = catchThrowable(call);
        assertThat(thrown).isInstanceOf(type);
        assertThat(thrown.getMessage())
                .hasSizeLessThan(1_300)
                .contains(words)
                .doesNotContainPattern("\\b(java|org|com)\\.[a-z]+\\.|EXPLAIN|gds[A-Z]|offset: |\\n");
        return type.cast(thrown);
    }

    static NodeRef account(String number) {
        return NodeRef.of("Account", "accountNumber", number);
    }

    final GraphSize size(Projection projection) {
        return size(graphs.project("advice", projection));
    }

    static GraphSize size(ProjectedGraph graph) {
        try (graph) {
            return graph.size();
        }
    }

    final long batches(WorkItems items, String work) {
        return graphs.runBatches("advice", ComponentBatches.of(transfers(), items), BatchWork.cypher(work))
                .committedItems();
    }
}
