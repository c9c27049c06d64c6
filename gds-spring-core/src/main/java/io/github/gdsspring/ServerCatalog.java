package io.github.gdsspring;

import io.github.gdsspring.catalog.GraphDescription;
import io.github.gdsspring.catalog.RandomGraph;
import io.github.gdsspring.error.AnalyticsRejectedException;
import java.util.List;
import java.util.Optional;
import org.springframework.lang.CheckReturnValue;

/** The server's catalog of graphs, for the current database and user. See {@link GraphCatalog} for one graph's verbs. */
public interface ServerCatalog {

    /** Describes every graph by name, whoever made it. */
    List<GraphDescription> list();

    /** Describes the graph of this name, if there is one. */
    Optional<GraphDescription> describe(String name);

    /**
     * Makes a random graph. Its nodes are not in the database, and have the keys 0, 1, 2 and so on.
     *
     * @throws AnalyticsRejectedException if it does not fit the memory budget
     */
    @CheckReturnValue
    ProjectedGraph generate(String prefix, RandomGraph graph);
}
