package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ServerTest;
import io.github.gdsspring.publish.CommunityCounts;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A million results, from a process with a small heap. */
@Tag("nightly")
@Timeout(600)
class ReplaceMemoryTest extends ServerTest {

    /** Rings of 10,000 items, in which the two types take turns. */
    @Override
    protected String[] fixture() {
        return new String[] {"""
            UNWIND range(0, 99) AS ring CALL (ring) {
              UNWIND range(1, 10000) AS number CREATE (item:Item {number: number})
              WITH collect(item) AS items UNWIND range(0, 9999, 2) AS i
              WITH items[i] AS a, items[i + 1] AS b, items[(i + 2) % 10000] AS c CREATE (a)-[:ODD]->(b)-[:EVEN]->(c)
            } IN TRANSACTIONS OF 1 ROW"""};
    }

    @Test
    void aMillionValuesAreStoredFrom128MegabytesAndTenMillionRelationshipsAreRefused() {
        try (Child child = new Child(ReplaceClient.class, server.uri(), "all", "128m")) {
            assertThat(child.listen()).isEqualTo("1000000");
            assertThat(child.listen()).isEqualTo(new CommunityCounts(0, 500_000, 0).toString());
            assertThat(child.listen()).contains("kept=");
            assertThat(child.listen()).isEqualTo("1000000");
            assertThat(child.listen()).contains("Storing 'NEAR' needs", "Raise -Xmx");
        }
        assertThat(count("(a)-[:EVEN]->(b) WHERE a.component = b.component")).isEqualTo(500_000);
        assertThat(column("MATCH (a:Item) RETURN count(DISTINCT a.component)")).containsExactly(500_000L);
    }
}
