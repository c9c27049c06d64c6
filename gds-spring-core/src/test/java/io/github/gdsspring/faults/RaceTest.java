package io.github.gdsspring.faults;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.ServerTest;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Timeout;

/** The base of tests that must see their race, which a working guard hides from the library's caller. */
@Timeout(900)
abstract class RaceTest extends ServerTest {

    /** Puts an observer between {@link #graphs} and the server. */
    final void observe(Consumer<ObservedDriver.Answer> observer) {
        graphs = closedAfterTest(GdsGraphs.builder(ObservedDriver.of(server.driver(), observer))
                .withoutSweeper()
                .build());
    }

    /** Returns the first column of a query on the catalog's only graph, which it has as {@code graphName}. */
    final List<Object> inLoadedGraph(String cypher) {
        return column("CALL gds.graph.list() YIELD graphName " + cypher);
    }
}
