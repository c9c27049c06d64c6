package io.github.gdsspring;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/** Every other test relies on this for its isolation. */
class FixtureTest extends ServerTest {

    private static final String COPIES = "MATCH (n) RETURN n.copy";

    @Override
    protected String[] fixture() {
        return new String[] {"CREATE (:N {copy: randomUUID()})"};
    }

    @Test
    void aFixtureIsKeptUntilSomethingIsWritten() {
        List<Object> first = column(COPIES);
        run("MATCH (n) RETURN gds.graph.project('left', n, null)");

        server.load(fixture());
        assertThat(column(COPIES)).isEqualTo(first);
        assertThat(server.graphNames()).isEmpty();

        run("MATCH (n) SET n.touched = true");
        server.load(fixture());
        assertThat(column(COPIES)).hasSize(1).isNotEqualTo(first);

        server.wipe();
        assertThat(column(COPIES)).isEmpty();
    }
}
