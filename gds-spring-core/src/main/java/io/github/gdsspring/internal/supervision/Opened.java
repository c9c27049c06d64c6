package io.github.gdsspring.internal.supervision;

/** A graph or model that a supervised thread has opened. */
public interface Opened {

    boolean isOpen();

    /** Tells whether the garbage collector has found its handle, so that nobody can use or close it any more. */
    boolean isForgotten();

    /** Tells whether it is of no more use once its supervisor has been stopped. */
    boolean stopsWithSupervisor();

    void close();
}
