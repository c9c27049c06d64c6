package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.server.Call;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Memory held for some calls. It is given back when it has been closed and they have ended on the server. */
public final class MemoryHold implements AutoCloseable {

    private final AtomicLong bytes;
    private final LongConsumer giveBack;
    private final AtomicBoolean closed = new AtomicBoolean();

    /** The holder and each call that has not ended. They are counted, so that closing works on a full heap. */
    private final AtomicInteger users = new AtomicInteger(1);

    private final CompletableFuture<Boolean> released = new CompletableFuture<>();

    public MemoryHold(long bytes, LongConsumer giveBack) {
        this.bytes = new AtomicLong(bytes);
        this.giveBack = giveBack;
    }

    /** Returns a hold for calls that need no memory, but whose end matters. */
    public static MemoryHold ofNothing() {
        return new MemoryHold(0, none -> {});
    }

    public long bytes() {
        return bytes.get();
    }

    /** Takes over another hold of the same reservation, which is then not to be closed. */
    public void absorb(MemoryHold more) {
        bytes.addAndGet(more.bytes());
    }

    public CompletableFuture<?> released() {
        return released;
    }

    /** Keeps the memory beyond {@link #close()} until this call has really ended on the server. */
    public void outlast(Call call) {
        if (users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0) {
            var unused = call.ended().thenRun(this::leave);
        }
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            leave();
        }
    }

    private void leave() {
        if (users.decrementAndGet() == 0) {
            try {
                giveBack.accept(bytes());
            } finally {
                released.complete(true);
            }
        }
    }
}
