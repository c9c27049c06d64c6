package io.github.gdsspring.samples.pagerank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.samples.SampleTest;
import java.util.List;
import org.junit.jupiter.api.Test;

class PageRankTest extends SampleTest {

    @Test
    void losesNoFriendshipAndCountsEachOnce() {
        // Ada's friends are 7, who comes later and names her too, and 9, who has no row.
        String data = "--data=" + file("in.csv", "id,name,friendId\n007,Ada,7\n007,Ada,9\n7,Bo,007\n8,Cy,");

        String output = run("pagerank", data);

        assertThat(column("MATCH (:Person {id: '007'})-[:KNOWS]-(friend) RETURN friend.id"))
                .containsExactlyInAnyOrder("7", "9");
        // The hub of two solves h = 0.15 + 0.85 * 2 * (0.15 + 0.85 * h / 2).
        assertThat(figure(output, "(\\S+) +007 +Ada")).isCloseTo(0.405 / 0.2775, within(1e-3));
        assertThat(output).containsSubsequence("Ada", "Bo", "9", "0.1500", "Cy");

        List<Object> before = snapshot();
        assertThat(run("pagerank", data)).contains("nothing new", "nothing changed");
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void leavesTheJobToTheInstanceThatHoldsItsLock() {
        server.run("CREATE (:Person {id: '1'}), (:shedlock {name: 'pagerank', lock_until: '2999-01-01T00:00:00Z'})");

        assertThat(attempt("pagerank").err()).contains("another instance holds its lock");
        assertThat(column("MATCH (p:Person) RETURN keys(p)")).containsExactly(List.of("id"));
    }
}
