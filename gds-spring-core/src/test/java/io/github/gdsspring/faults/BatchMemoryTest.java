package io.github.gdsspring.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ServerTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A million work items, from a process with a small heap. */
@Tag("nightly")
class BatchMemoryTest extends ServerTest {

    @Override
    protected String[] fixture() {
        return new String[] {"""
                UNWIND range(0, 99) AS part CALL (part) {
                  UNWIND range(part * 10000 + 1, part * 10000 + 10000) AS number
                  CREATE (item:Item {number: number, id: randomUUID()})
                  WITH item WHERE item.number % 100 = 0 CREATE (item)<-[:OF]-(:Note)
                } IN TRANSACTIONS OF 1 ROW"""};
    }

    @Test
    void aMillionItemsRunAndStopAndAreRerunIn128Megabytes() {
        try (Child child = new Child(BatchClient.class, server.uri(), "single", "128m")) {
            assertThat(child.listen())
                    .isEqualTo("Committed 1000000 of 1000000 items in 1000 transactions, from 1000000 components.");
        }
        try (Child child = new Child(BatchClient.class, server.uri(), "stopped", "128m")) {
            assertThat(child.listen()).contains("Committed 3000 of 1000000", "1000 failed, 996000 did not run");
            assertThat(column("MATCH (item:Item {id: '%s'}) RETURN item.number".formatted(child.listen())))
                    .hasSize(1);
            assertThat(child.listen()).startsWith("Committed 997000 of 997000 items");
        }
    }

    @Test
    void whatCannotFitIsRefused() {
        try (Child child = new Child(BatchClient.class, server.uri(), "single", "56m")) {
            assertThat(child.listen()).contains("Running the batches of 'single' needs", "Raise -Xmx");
        }
    }
}
