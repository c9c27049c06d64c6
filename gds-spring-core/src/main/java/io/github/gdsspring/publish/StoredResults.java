package io.github.gdsspring.publish;

import java.util.List;
import java.util.Optional;

/**
 * The records of the results in the database, whichever instance stored them.
 *
 * <pre>{@code
 * Optional<StoredResult> last = graphs.results().find("fraudScore");
 * graphs.results().adopt("communityId");
 * }</pre>
 *
 * <p>Values that no record covers count as the application's own data, and every verb that stores refuses to touch them.
 */
public interface StoredResults {

    /** Returns the record of a node property, relationship type or label. If several have the name, in that order. */
    Optional<StoredResult> find(String name);

    /** Returns all records, by name. */
    List<StoredResult> list();

    /**
     * Declares that what is stored under a name is a result, which jobs may overwrite and clear. It changes no value, and
     * does nothing if nothing is stored.
     *
     * @param name a node property, a relationship type, or the label of community nodes
     * @param labels the nodes on which it is a result, or at which the relationships start; none for all that have it now
     */
    void adopt(String name, String... labels);
}
