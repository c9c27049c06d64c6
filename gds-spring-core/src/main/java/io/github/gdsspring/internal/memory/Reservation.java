package io.github.gdsspring.internal.memory;

import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.server.Waits;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One job's part of the shared budget: what its graph keeps, and what its running calls hold on top. */
public final class Reservation {

    private static final long SMALLEST_OPEN_CLAIM = 16 << 20;

    private final String graph;
    private final Limits limits;
    private final Lease lease;
    private final Supplier<Ledger> ledger;
    private final Runnable watch;

    /** One call at a time asks for more, since the lease carries one claim. */
    private final ReentrantLock asking = new ReentrantLock(true);

    private long keptBytes;
    private long runningBytes;
    private long grantedBytes;
    private boolean givenUp;

    public Reservation(String graph, Limits limits, Lease lease, Supplier<Ledger> ledger, Runnable watch) {
        this.graph = graph;
        this.limits = limits;
        this.lease = lease;
        this.ledger = ledger;
        this.watch = watch;
    }

    public Limits limits() {
        return limits;
    }

    public synchronized long keptBytes() {
        return keptBytes;
    }

    public synchronized long grantedBytes() {
        return grantedBytes;
    }

    /** Counts memory that a call, under its hold, has left in the graph. */
    public synchronized void keep(long bytes) {
        keptBytes = Math.max(0, keptBytes + bytes);
    }

    /** Withdraws the claim for good, once the graph is dropped. */
    public synchronized void giveUp() {
        givenUp = true;
        lease.claim(0, 0);
    }

    /** Suggests a hold for work of unknown size: half of what is free, so that others can still start. */
    public long openClaim() {
        long free = ledger.get().roomFor(graph, grantedBytes(), limits.sharedBytes());
        return Math.min(limits.ceilingBytes(), Math.max(free / 2, SMALLEST_OPEN_CLAIM));
    }

    /** Holds memory for a call, waiting for room if the job would fit on an idle server. */
    public Hold hold(long bytes, String what) {
        limits.requireFits(keptBytes() + bytes, what);
        long start = System.nanoTime();
        Supplier<Boolean> outOfTime =
                () -> Waits.since(start).compareTo(limits.budget().admissionWait()) >= 0;
        while (!takeGranted(bytes)) {
            if (tryAsking()) {
                try {
                    if (fitsBesideOwnCalls(bytes)) {
                        return queue(bytes, what, outOfTime);
                    }
                } finally {
                    stopAsking();
                }
            }
            if (outOfTime.get()) {
                throw limits.noRoom(
                        keptBytes() + bytes, grantedBytes(), what, "this graph's other calls did not end in time");
            }
            Waits.pause(watch);
        }
        return new Hold(bytes);
    }

    /** Holds memory if there is room at once. */
    public @Nullable Hold tryHold(long bytes) {
        if (takeGranted(bytes)) {
            return new Hold(bytes);
        }
        if (!fitsBesideOwnCalls(bytes) || !asking.tryLock()) {
            return null;
        }
        try {
            return claim(bytes) ? new Hold(bytes) : null;
        } finally {
            stopAsking();
        }
    }

    private Hold queue(long bytes, String what, Supplier<Boolean> outOfTime) {
        while (!claim(bytes)) {
            Ledger now;
            do {
                if (lease.claim(grantedBytes(), total(bytes))) {
                    lease.confirm(watch);
                }
                now = ledger.get();
                long room = now.roomFor(graph, grantedBytes(), limits.sharedBytes());
                if (room >= total(bytes)) {
                    break;
                }
                if (now.mustGiveWay(graph, limits.sharedBytes())) {
                    throw limits.noRoom(
                            total(bytes),
                            room,
                            what,
                            "every job that holds memory is waiting for more, this one the youngest");
                }
                if (outOfTime.get()) {
                    throw limits.noRoom(total(bytes), room, what, "none was freed in time");
                }
                Waits.pause(watch);
            } while (true);
        }
        return new Hold(bytes);
    }

    private boolean claim(long bytes) {
        long total = total(bytes);
        // Small steps are rounded up, so that a run of cheap calls asks the other instances only once.
        long claimed = Math.max(total, Math.min(limits.ceilingBytes(), slackBytes()));
        lease.claim(claimed, 0);
        lease.confirm(watch);
        long room = ledger.get().roomFor(graph, grantedBytes(), limits.sharedBytes());
        if (room < total) {
            return false;
        }
        synchronized (this) {
            grantedBytes = Math.min(claimed, room);
            runningBytes += bytes;
        }
        return true;
    }

    /** Waits a moment for the turn to ask, which another call usually gives up within a few round trips. */
    private boolean tryAsking() {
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
        if (lease.claim(grantedBytes, 0)) {
            lease.renew();
        }
    }

    /** Memory held for one call. */
    public final class Hold implements AutoCloseable {

        private final long bytes;
        private final AtomicBoolean closed = new AtomicBoolean();
        private final CompletableFuture<Boolean> released = new CompletableFuture<>();
        private volatile CompletableFuture<?> inUseUntil = CompletableFuture.completedFuture(true);

        private Hold(long bytes) {
            this.bytes = bytes;
        }

        public long bytes() {
            return bytes;
        }

        /** Completes when it is closed and its calls have ended on the server. */
        public CompletableFuture<?> released() {
            return released;
        }

        /** Outlasts {@link #close()} until the call has really ended on the server. */
        public void outlast(Call call) {
            inUseUntil = CompletableFuture.allOf(inUseUntil, call.ended());
        }

        @Override
        public void close() {
            if (closed.compareAndSet(false, true)) {
                inUseUntil = inUseUntil.thenRun(() -> release(bytes)).thenRun(() -> released.complete(true));
            }
        }
    }
}
