package io.github.gdsspring.faults;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Session;

/** Repeats a write without a pause, on a thread of its own. Closing it throws if a write has failed. */
final class BusyWriter implements AutoCloseable {

    private final CompletableFuture<Void> ended;

    private volatile boolean writing = true;

    BusyWriter(Driver driver, Consumer<Session> write) {
        ended = CompletableFuture.runAsync(() -> repeat(driver, write), task -> new Thread(task).start());
    }

    @Override
    public void close() {
        writing = false;
        ended.join();
    }

    private void repeat(Driver driver, Consumer<Session> write) {
        try (Session session = driver.session()) {
            while (writing) {
                write.accept(session);
            }
        }
    }
}
