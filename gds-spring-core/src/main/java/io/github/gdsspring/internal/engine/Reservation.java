package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Waits;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * One graph's memory: what the graph keeps, and what its running calls hold on top. To grow, it publishes its claim and
 * then reads the others', so of two graphs that claim at once at least one sees the other.
 */
public final class Reservation {

    private static final long LEAST_FOR_UNKNOWN_SIZE = 16 << 20;

    private final Limits limits;
    private final MemoryClaim claim;

    private final Cancellation cancellation;

    /** One call at a time asks for more, since a graph has one claim. */
    private final ReentrantLock asking = new ReentrantLock(true);

    private long keptBytes;
    private long runningBytes;
    private long grantedBytes;
    private boolean givenUp;

    public Reservation(Limits limits, MemoryClaim claim, Cancellation cancellation) {
        this.limits = limits;
        this.claim = claim;
        this.cancellation = cancellation;
    }

    public Limits limits() {
        return limits;
    }

    public synchronized long keptBytes() {
        return keptBytes;
    }

    /** Returns what others count for this graph, which may be a little more than is in use. */
    public synchronized long grantedBytes() {
        return grantedBytes;
    }

    /** Counts memory that a call, under its hold, has left in the graph or, if negative, has freed. */
    public synchronized void keep(long bytes) {
        keptBytes = Math.max(0, keptBytes + bytes);
    }

    /** Gives everything back for good, once the graph is dropped. */
    public synchronized void giveUp() {
        givenUp = true;
        claim.set(0, 0);
    }

    /** Suggests a hold for work of unknown size: half of what is free, so that others can still start. */
    public long bytesForUnknownSize() {
        return Math.min(limits.ceilingBytes(), Math.max(room().bytes() / 2, LEAST_FOR_UNKNOWN_SIZE));
    }

    /** Holds memory for a call, waiting for room if the job would fit on an idle server. */
    public MemoryHold hold(long bytes, String what) {
        limits.requireFits(keptBytes() + bytes, what);
        long start = System.nanoTime();
        while (!takeGranted(bytes)) {
            if (awaitTurnToAsk()) {
                try {
                    if (fitsBesideOwnCalls(bytes)) {
                        while (!tryClaim(bytes)) {
                            queueForRoom(bytes, what, start);
                        }
                        break;
                    }
                } finally {
                    stopAsking();
                }
            }
            if (hasWaitedTooLong(start)) {
                throw limits.noRoom(
                        keptBytes() + bytes, grantedBytes(), what, "this graph's other calls did not end in time");
            }
            Waits.pause(cancellation);
        }
        return new MemoryHold(bytes, this::release);
    }

    /** Holds memory if there is room at once. */
    public @Nullable MemoryHold tryHold(long bytes) {
        if (takeGranted(bytes)) {
            return new MemoryHold(bytes, this::release);
        }
        if (!fitsBesideOwnCalls(bytes) || !asking.tryLock()) {
            return null;
        }
        try {
            return tryClaim(bytes) ? new MemoryHold(bytes, this::release) : null;
        } finally {
            stopAsking();
        }
    }

    /** Shows the others what this graph wants, and returns when they leave room for it. */
    private void queueForRoom(long bytes, String what, long start) {
        while (true) {
            if (claim.set(grantedBytes(), total(bytes))) {
                claim.publish(cancellation);
            }
            MemoryClaim.Room room = room();
            if (room.bytes() >= total(bytes)) {
                return;
            }
            if (room.mustGiveWay() || hasWaitedTooLong(start)) {
                String why = room.mustGiveWay()
                        ? "every job that holds memory is waiting for more, this one the youngest"
                        : "none was freed in time";
                throw limits.noRoom(total(bytes), room.bytes(), what, why);
            }
            Waits.pause(cancellation);
        }
    }

    private boolean tryClaim(long bytes) {
        long total = total(bytes);
        // Small steps are rounded up, so that a run of cheap calls asks the other instances only once.
        long claimed = Math.max(total, Math.min(limits.ceilingBytes(), slackBytes()));
        claim.set(claimed, 0);
        claim.publish(cancellation);
        long room = room().bytes();
        if (room < total) {
            return false;
        }
        synchronized (this) {
            grantedBytes = Math.min(claimed, room);
            runningBytes += bytes;
        }
        return true;
    }

    /** Waits only a moment, since another call usually gives up its turn within a few round trips. */
    private boolean awaitTurnToAsk() {
        try {
            return asking.tryLock(500, TimeUnit.MILLISECONDS);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    private synchronized void stopAsking() {
        asking.unlock();
        settle();
    }

    private synchronized boolean takeGranted(long bytes) {
        if (grantedBytes == 0 || total(bytes) > grantedBytes) {
            return false;
        }
        runningBytes += bytes;
        return true;
    }

    private MemoryClaim.Room room() {
        return claim.room(grantedBytes(), limits.sharedBytes(), cancellation);
    }

    private boolean hasWaitedTooLong(long start) {
        return Waits.since(start).compareTo(limits.budget().admissionWait()) >= 0;
    }

    private boolean fitsBesideOwnCalls(long bytes) {
        return total(bytes) <= limits.ceilingBytes();
    }

    private synchronized long total(long moreBytes) {
        return keptBytes + runningBytes + moreBytes;
    }

    private long slackBytes() {
        return limits.sharedBytes() / 100;
    }

    private synchronized void release(long bytes) {
        runningBytes -= bytes;
        settle();
    }

    /** Brings the published claim in line with what is in use. */
    private synchronized void settle() {
        if (givenUp || asking.isLocked()) {
            return;
        }
        long used = total(0);
        if (used > grantedBytes || grantedBytes - used > slackBytes()) {
            grantedBytes = used;
        }
        if (claim.set(grantedBytes, 0)) {
            claim.publishSoon();
        }
    }
}
