package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Waits;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One graph's memory: what the graph keeps, and what its running calls hold on top. To grow, it publishes its claim and
 * then reads the others', so of two graphs that claim at once at least one sees the other.
 *
 * <p>A graph that serves requests also keeps room for them. Those that fit into it take turns there if they can get no
 * more, so they never depend on a job.
 */
public final class Reservation {

    private static final long LEAST_FOR_UNKNOWN_SIZE = 16 << 20;

    private final Limits limits;
    private final MemoryClaim claim;

    private final Cancellation cancellation;
    private final BooleanSupplier awaitedByRequests;

    /** One call at a time asks for more, since a graph has one claim. */
    private final ReentrantLock asking = new ReentrantLock(true);

    /** The requests that are waiting for their turn in the room. */
    private final Queue<Thread> line = new ConcurrentLinkedQueue<>();

    private long keptBytes;
    private long runningBytes;
    private long grantedBytes;
    private long askedBytes;
    private long roomBytes;
    private long largestRequestBytes;
    private boolean givenUp;

    public Reservation(Limits limits, MemoryClaim claim, Cancellation cancellation, BooleanSupplier awaitedByRequests) {
        this.awaitedByRequests = awaitedByRequests;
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
        claim.set(0, 0, 0);
    }

    /** Keeps this much free for requests from now on. What jobs hold of it now is claimed as they give it back. */
    public void keepRoom(long bytes) {
        synchronized (this) {
            roomBytes = Math.max(1, bytes);
        }
        asking.lock();
        try {
            tryClaim(0);
        } finally {
            stopAsking();
        }
    }

    /** Returns the price of the largest request so far for which the room has grown. */
    public synchronized long largestRequestBytes() {
        return largestRequestBytes;
    }

    /** Suggests a hold for work of unknown size: half of what is free, so that others can still start. */
    public long bytesForUnknownSize() {
        return Math.min(limits.ceilingBytes(), Math.max(room().bytes() / 2, LEAST_FOR_UNKNOWN_SIZE));
    }

    /** Holds memory for a call, waiting for room if the job would fit on an idle server. */
    public MemoryHold hold(long bytes, String what) {
        limits.requireFits(keptBytes() + bytes, what);
        long start = System.nanoTime();
        noteRequest(bytes);
        if (fitsIntoRoom(bytes)) {
            return takeTurn(bytes, what, start);
        }
        while (!takeGranted(bytes)) {
            if (awaitTurnToAsk()) {
                try {
                    if (fitsBesideOwnCalls(bytes)) {
                        ask(bytes);
                        while (!tryClaim(bytes)) {
                            queueForRoom(bytes, what, start);
                        }
                        break;
                    }
                } finally {
                    stopAsking();
                }
            }
            pauseForOwnCalls(bytes, what, start);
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

    /** The line is fair, so that a request waits only for those before it, whose time is up sooner. */
    private MemoryHold takeTurn(long bytes, String what, long start) {
        Thread self = Thread.currentThread();
        line.add(self);
        try {
            while (true) {
                if (!self.equals(line.peek())) {
                    Waits.pause(cancellation);
                    continue;
                }
                MemoryHold hold = tryHold(bytes);
                if (hold != null) {
                    return hold;
                }
                pauseForOwnCalls(bytes, what, start);
            }
        } finally {
            line.remove(self);
            LockSupport.unpark(line.peek());
        }
    }

    private void pauseForOwnCalls(long bytes, String what, long start) {
        if (hasWaitedTooLong(start)) {
            throw limits.noRoom(
                    keptBytes() + bytes, grantedBytes(), what, "this graph's other calls did not end in time");
        }
        Waits.pause(cancellation);
    }

    /** The room grows for a kind of request that has been seen, unless that is as large as a job. */
    private synchronized void noteRequest(long bytes) {
        if (roomBytes > 0 && bytes <= limits.sharedBytes() / 4) {
            largestRequestBytes = Math.max(largestRequestBytes, bytes);
        }
    }

    private synchronized boolean fitsIntoRoom(long bytes) {
        return roomBytes > 0 && keptBytes + bytes <= Math.min(grantedBytes, floorBytes());
    }

    /** Returns what stays claimed even while nothing runs. */
    private synchronized long floorBytes() {
        return roomBytes == 0
                ? 0
                : Math.min(limits.ceilingBytes(), keptBytes + Math.max(roomBytes, largestRequestBytes));
    }

    private synchronized void ask(long bytes) {
        askedBytes = keptBytes + bytes;
    }

    private synchronized boolean show(long reservedBytes, long wantedBytes) {
        boolean goesFirst = roomBytes > 0 || awaitedByRequests.getAsBoolean();
        return !givenUp && claim.set(reservedBytes, wantedBytes, Math.max(floorBytes(), goesFirst ? askedBytes : 0));
    }

    /** Shows the others what this graph wants, and returns when they leave room for it. */
    private void queueForRoom(long bytes, String what, long start) {
        while (true) {
            if (show(grantedBytes(), total(bytes))) {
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
        long claimed = Math.max(Math.max(total, floorBytes()), Math.min(limits.ceilingBytes(), slackBytes()));
        show(claimed, 0);
        claim.publish(cancellation);
        long room = room().bytes();
        if (room < total) {
            return false;
        }
        synchronized (this) {
            // Another's claim that is about to be withdrawn takes nothing from the room that has been granted.
            grantedBytes = Math.max(Math.min(claimed, room), Math.min(grantedBytes, floorBytes()));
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
        askedBytes = 0;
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
        LockSupport.unpark(line.peek());
        settle();
    }

    /** Brings the published claim in line with what is in use. */
    private synchronized void settle() {
        if (givenUp || asking.isLocked()) {
            return;
        }
        long used = Math.max(total(0), Math.min(grantedBytes, floorBytes()));
        if (used > grantedBytes || grantedBytes - used > slackBytes()) {
            grantedBytes = used;
        }
        if (show(grantedBytes, 0)) {
            claim.publishSoon();
        }
    }
}
