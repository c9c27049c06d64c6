package io.github.gdsspring.operations;

import io.github.gdsspring.error.PluginMissingException;
import io.github.gdsspring.error.PluginNotAllowedException;
import java.util.List;

/** What an operator asks of the library. With Spring Boot, the health indicator and the endpoint are built on it. */
public interface GdsOperations {

    /**
     * Asks the server about itself, afresh.
     *
     * @throws PluginMissingException if it has no GDS
     * @throws PluginNotAllowedException if GDS may not be called
     */
    ServerInfo serverInfo();

    /** Asks the server for its graphs and leases. */
    GdsStatus status();

    /** Returns the bytes that this instance's graphs and models reserve, without asking the server. */
    long reservedBytes();

    /**
     * Ends this application's stale leases, and drops its graphs, models and pipelines that have none. It also drops
     * this instance's models that were garbage-collected without being closed. Returns the names of all that it dropped.
     */
    List<String> sweep();

    /** Cancels the running calls of this instance and drops all its graphs. Trained models stay, and work may go on. */
    void cancelAll();
}
