package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.server.Cancellation;

/** The engine's part of a lease: how much memory a graph or model has and wants, where every instance can see it. */
public interface MemoryClaim {

    /**
     * Sets the figures to publish next, and tells whether they are new.
     *
     * @param requestBytes how much of a reservation serves requests. No job may take that, even if it is not held yet.
     */
    boolean set(long reservedBytes, long wantedBytes, long requestBytes);

    /** Returns once the other instances can see the figures. */
    void publish(Cancellation cancellation);

    void publishSoon();

    /** Reads the others' claims, for a graph that holds this much already. */
    Room room(long heldBytes, long sharedBytes, Cancellation cancellation);

    /**
     * What the others leave.
     *
     * @param bytes how much the graph could reserve in all
     * @param mustGiveWay whether every holder waits for another's memory, and this is the one that has to stop
     */
    record Room(long bytes, boolean mustGiveWay) {}
}
