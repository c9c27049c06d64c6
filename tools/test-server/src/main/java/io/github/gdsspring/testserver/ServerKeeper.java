package io.github.gdsspring.testserver;

import io.github.gdsspring.embedded.EmbeddedNeo4j;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** A process that owns the server of a build. It ends with the build, however that ends, and the server with it. */
final class ServerKeeper {

    /** {@link ProcessHandle#onExit()} polls too, but as rarely as every five seconds. */
    private static final Duration POLL = Duration.ofMillis(200);

    private ServerKeeper() {}

    /** Takes the build's process id, and the file in which to publish the server's URI and password. */
    public static void main(String[] arguments) throws IOException {
        ProcessHandle build = ProcessHandle.of(Long.parseLong(arguments[0])).orElseThrow();
        Path address = Path.of(arguments[1]).toAbsolutePath();
        // Watching starts first, since the build may be killed while the server is being fetched.
        Thread watch = new Thread(() -> exitAfter(build), "build-watch");
        watch.setDaemon(true);
        watch.start();

        EmbeddedNeo4j server = TestServer.builder().start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "test-server-stop"));
        address.toFile().deleteOnExit();
        // Only its owner can read a temporary file.
        Path draft = Files.createTempFile(address.getParent(), null, null);
        Files.write(draft, List.of(server.uri().toString(), server.password()));
        Files.move(draft, address, StandardCopyOption.ATOMIC_MOVE);
        exitAfter(build);
    }

    private static void exitAfter(ProcessHandle build) {
        while (build.isAlive()) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        System.exit(0);
    }
}
