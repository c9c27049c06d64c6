package io.github.gdsspring.testserver;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one server of a Maven build. Each module's tests run in a JVM of their own, so the first that needs the server
 * starts a {@link ServerKeeper}, and the later ones find its address in the build's folder.
 */
final class BuildServer {

    private static final String MAVEN_MAIN_CLASS = "org.codehaus.plexus.classworlds.launcher.Launcher";

    /** Locked until this JVM ends: tests wipe the server, so the modules of a parallel build must take turns. */
    private static @Nullable FileChannel turn;

    private final ProcessHandle build;
    private final Path folder;

    BuildServer(ProcessHandle build, Path parentFolder) {
        this.build = build;
        // Process ids are reused, and the start time tells such builds apart.
        long start = build.info().startInstant().orElse(Instant.EPOCH).toEpochMilli();
        this.folder = parentFolder.resolve(build.pid() + "-" + start);
    }

    /** Finds the Maven that started this JVM. There is none in an IDE, or where the system hides command lines. */
    static Optional<BuildServer> ofThisBuild() {
        Path folder = Path.of(System.getProperty("gds.test.root", "."), "target", "test-server");
        return Stream.iterate(
                        ProcessHandle.current().parent(),
                        Optional::isPresent,
                        each -> each.flatMap(ProcessHandle::parent))
                .flatMap(Optional::stream)
                .filter(process -> process.info().commandLine().orElse("").contains(MAVEN_MAIN_CLASS))
                .findFirst()
                .map(maven -> new BuildServer(maven, folder));
    }

    /** Waits until no other JVM uses the server, and returns its address. */
    Address acquire() {
        try {
            if (turn == null) {
                Path lock = Files.createDirectories(folder).resolve("turn");
                turn = FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                Objects.requireNonNull(turn.lock());
            }
            return address();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while the test server was starting", interrupt);
        }
    }

    /** Starts the server unless this build already has one. */
    Address address() throws IOException, InterruptedException {
        Path file = Files.createDirectories(folder).resolve("address");
        if (!Files.exists(file)) {
            Path log = folder.resolve("keeper.log");
            Process keeper = startKeeper(file, log);
            while (!Files.exists(file)) {
                if (keeper.waitFor(50, TimeUnit.MILLISECONDS)) {
                    throw new IllegalStateException("The test server did not start:\n" + Files.readString(log));
                }
            }
        }
        List<String> lines = Files.readAllLines(file);
        return new Address(URI.create(lines.get(0)), lines.get(1));
    }

    private Process startKeeper(Path file, Path log) throws IOException {
        ProcessBuilder keeper = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        ServerKeeper.class.getName(),
                        Long.toString(build.pid()),
                        file.toString())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        for (String name : List.of("gds.test.line", "gds.test.java-home", "maven.repo.local")) {
            String value = System.getProperty(name);
            if (value != null) {
                keeper.command().add(1, "-D" + name + "=" + value);
            }
        }
        keeper.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return keeper.start();
    }

    record Address(URI uri, String password) {}
}
