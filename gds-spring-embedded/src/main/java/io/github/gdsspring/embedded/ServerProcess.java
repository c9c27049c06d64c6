package io.github.gdsspring.embedded;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The child JVM. */
final class ServerProcess {

    private static final String LOOPBACK = "127.0.0.1";
    private static final Duration CLEAN_SHUTDOWN = Duration.ofSeconds(30);
    private static final int QUOTED_LINES = 30;

    private static final List<String> JVM_ARGUMENTS = List.of(
            "--add-opens=java.base/java.nio=ALL-UNNAMED",
            "--add-opens=java.base/java.io=ALL-UNNAMED",
            "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
            "-Dfile.encoding=UTF-8",
            // Verifying the server's own classes only slows its start.
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:-BytecodeVerificationRemote");

    private final Process process;
    private final URI uri;
    private final Path log;
    private final Duration grace;

    private ServerProcess(Process process, URI uri, Path log, Duration grace) {
        this.process = process;
        this.uri = uri;
        this.log = log;
        this.grace = grace;
    }

    static ServerProcess launch(Path java, Distribution full, ServerOptions options, Path home, Path data)
            throws IOException {
        Distribution distribution = options.gds() ? full : full.withoutGds();
        String address = LOOPBACK + ":" + freePort(options.port());
        ServerHome.writeConfiguration(home, data, address, options);
        ServerHome.writePlugins(home, distribution.plugins());
        // Temporary data is not worth a checkpoint.
        Duration grace = options.dataDirectory() != null ? CLEAN_SHUTDOWN : Duration.ZERO;

        var command = new ArrayList<>(List.of(java.toString(), "-Xmx" + options.heap()));
        command.addAll(JVM_ARGUMENTS);
        // Native libraries are unpacked there, and a killed server would leave them behind.
        command.add("-Djava.io.tmpdir=" + Files.createDirectories(home.resolve("tmp")));
        command.addAll(options.jvmArguments());
        command.addAll(List.of(
                "@" + ServerHome.writeClassPath(home, distribution.jars()),
                ServerLauncher.class.getName(),
                Long.toString(grace.toMillis()),
                options.line().mainClass(),
                "--home-dir=" + home,
                "--config-dir=" + home));
        Path log = home.resolve("console.log");
        Process process = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        return new ServerProcess(process, URI.create("bolt://" + address), log, grace);
    }

    private static int freePort(int wanted) throws IOException {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getAllByName(LOOPBACK)[0], wanted));
            return socket.getLocalPort();
        } catch (BindException ex) {
            throw new EmbeddedNeo4jException(
                    "Cannot listen on port " + wanted + " (" + ex.getMessage()
                            + "). Choose another, or name none to get a free one.",
                    ex);
        }
    }

    URI uri() {
        return uri;
    }

    long pid() {
        return process.pid();
    }

    /** Waits a little, and throws if the server has ended. */
    void requireAliveFor(Duration pause) throws IOException {
        try {
            if (process.waitFor(pause.toMillis(), TimeUnit.MILLISECONDS)) {
                throw failure("ended with exit code " + process.exitValue() + " while starting");
            }
        } catch (InterruptedException ex) {
            Thread.currentThread().interrupt();
            throw new EmbeddedNeo4jException("Interrupted while the embedded server was starting", ex);
        }
    }

    /** Quotes the log, which is about to be deleted, without the stack frames that would bury the cause. */
    EmbeddedNeo4jException failure(String what) throws IOException {
        List<String> lines = new String(Files.readAllBytes(log), StandardCharsets.UTF_8)
                .lines()
                .filter(line -> !line.matches("\\s+(at |\\.\\.\\. ).*"))
                .toList();
        List<String> last = lines.subList(Math.max(0, lines.size() - QUOTED_LINES), lines.size());
        return new EmbeddedNeo4jException(
                "The embedded server " + what + ". Its log ends:\n" + String.join("\n", last));
    }

    /** Returns once the process is gone, on an interrupted thread too. */
    void stop() throws IOException {
        try {
            process.getOutputStream().close();
            process.onExit()
                    .completeOnTimeout(process, grace.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } finally {
            process.destroyForcibly().onExit().join();
        }
    }
}
