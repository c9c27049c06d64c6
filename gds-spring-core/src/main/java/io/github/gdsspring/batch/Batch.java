package io.github.gdsspring.batch;

import io.github.gdsspring.result.StoredNode;
import java.util.List;
import java.util.Map;
import org.neo4j.driver.Record;

/**
 * One transaction and its work items: whole components one after another, or the next part of a large one.
 *
 * <p>Only statements run through it belong to the transaction; those of a {@code Neo4jClient} or a repository do not.
 * The first one locks the items, so that none can be deleted or changed by others until the batch ends.
 * Once a statement has failed, the batch has failed, even if the exception is caught.
 */
public interface Batch {

    /** Reads the items in their order, leaving out any that have been deleted. */
    List<StoredNode> items();

    /** As {@link #items()}, into records whose components are named like the items' properties. */
    <T extends java.lang.Record> List<T> items(Class<T> type);

    /** Runs a statement once, and returns its records. */
    List<Record> run(String statement, Map<String, ?> parameters);

    /**
     * Runs a statement for each item in order, in one round trip. The node is the variable {@code item}, and each
     * execution sees what the earlier ones wrote.
     */
    void runForEachItem(String statement, Map<String, ?> parameters);
}
