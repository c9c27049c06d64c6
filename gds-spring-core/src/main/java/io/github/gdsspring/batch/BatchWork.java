package io.github.gdsspring.batch;

import io.github.gdsspring.internal.cypher.OnlyCypher;
import io.github.gdsspring.internal.cypher.Parameters;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** What to do with the items of one transaction. It is called on several of the library's threads at once. */
@FunctionalInterface
public interface BatchWork {

    /** Does the work, which commits when this returns and rolls back if it throws. A callback is never retried. */
    void run(Batch batch) throws Exception;

    /**
     * Runs a statement for each item. See {@link Batch#runForEachItem}. A transaction during which others delete one of
     * its items is rolled back, and done again without it.
     */
    static BatchWork cypher(String statement) {
        return cypher(statement, Map.of());
    }

    /** Runs a statement with parameters for each item. See {@link Batch#runForEachItem}. */
    static BatchWork cypher(String statement, Map<String, ?> parameters) {
        Assert.hasText(statement, "The statement must not be empty");
        Assert.isTrue(
                Pattern.compile("\\bitem\\b").matcher(statement).find(),
                "The statement runs once for each work item, but never mentions it. Call the node 'item'.");
        Map<String, @Nullable Object> values = Parameters.convert(parameters);
        return (BatchWork & OnlyCypher) batch -> batch.runForEachItem(statement, values);
    }
}
