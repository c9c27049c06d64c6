package io.github.gdsspring.internal.column;

import io.github.gdsspring.error.AnalyticsRejectedException;
import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicLong;

/** A share of this JVM's heap for work that keeps its rows there, so that it is refused and does not run out. */
public final class ClientMemory implements AutoCloseable {

    /** The driver's records on their way, and room for the collector to work in. */
    private static final long BUFFER_BYTES = 32 << 20;

    /** Work below this is no worse than any other allocation of the application's. */
    private static final long TRIVIAL_BYTES = 1 << 20;

    private static final AtomicLong RESERVED_BY_ALL = new AtomicLong();

    private final String what;
    private final String advice;
    private long reserved;

    /**
     * Reserves nothing yet.
     *
     * @param what the work, as the subject of a sentence
     * @param advice how to make it smaller, as the end of a sentence that begins "Raise -Xmx, or"
     */
    public ClientMemory(String what, String advice) {
        this.what = what;
        this.advice = advice;
    }

    /** Returns how much of the driver's records one stream of rows may fetch at a time. */
    public static long fetchBytes() {
        return Math.min(Runtime.getRuntime().maxMemory() / 24, 128 << 20);
    }

    /** Returns how much of the heap is free. If that seems to be less than is wanted, garbage is collected first. */
    public static long freeBytes(long wanted) {
        long free = free(RESERVED_BY_ALL.get());
        if (free >= wanted) {
            return free;
        }
        WeakReference<Object> garbage = new WeakReference<>(new Object());
        System.gc();
        // A JVM may ignore the call, and then nothing is known but the size of the heap.
        return garbage.refersTo(null)
                ? free(RESERVED_BY_ALL.get())
                : Runtime.getRuntime().maxMemory();
    }

    /** Adds to the reservation, or throws if the heap has no room for that much more. */
    public void reserve(long bytes) {
        reserved += bytes;
        long ofAll = RESERVED_BY_ALL.addAndGet(bytes);
        if (reserved < TRIVIAL_BYTES || (bytes <= room(ofAll - bytes))) {
            return;
        }
        // What is in use includes garbage, which is no reason to refuse.
        System.gc();
        long room = room(ofAll - bytes);
        if (bytes > room) {
            throw new AnalyticsRejectedException(
                    "%s needs an estimated %d MiB of the application's heap, which has room for %d MiB. Raise -Xmx, or %s."
                            .formatted(what, (reserved >> 20) + 1, (reserved - bytes + room) >> 20, advice),
                    reserved,
                    reserved - bytes + room,
                    "-Xmx");
        }
    }

    @Override
    public void close() {
        RESERVED_BY_ALL.addAndGet(-reserved);
        reserved = 0;
    }

    private static long room(long reservedBefore) {
        return Math.max(0, free(reservedBefore) - BUFFER_BYTES);
    }

    /** Earlier reservations may or may not have been filled yet, so the larger of the two figures counts. */
    private static long free(long reservedBefore) {
        Runtime jvm = Runtime.getRuntime();
        long used = Math.max(jvm.totalMemory() - jvm.freeMemory(), reservedBefore);
        return Math.max(0, jvm.maxMemory() - used);
    }
}
