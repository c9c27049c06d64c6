package io.github.gdsspring.embedded;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.springframework.util.FileSystemUtils;

/** The temporary home of one server. It is locked while in use, so an unlocked one was left by a crashed run. */
final class RunFolder implements Closeable {

    private static final String PREFIX = "embedded-neo4j-";
    private static final System.Logger LOG = System.getLogger(RunFolder.class.getName());

    private final Path path;
    private final FolderLock lock;

    private RunFolder(Path path, FolderLock lock) {
        this.path = path;
        this.lock = lock;
    }

    static RunFolder create(Path cacheDirectory) throws IOException {
        Path runs = cacheDirectory.resolve("runs");
        // Held so that nobody sweeps a folder between its creation and its lock.
        try (FolderLock all = FolderLock.acquire(runs)) {
            sweep(runs);
            Path path = Files.createTempDirectory(runs, PREFIX);
            return new RunFolder(path, FolderLock.acquire(path));
        }
    }

    private static void sweep(Path runs) throws IOException {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(runs, PREFIX + "*")) {
            for (Path folder : folders) {
                try {
                    FolderLock abandoned = FolderLock.tryAcquire(folder);
                    if (abandoned != null) {
                        abandoned.close();
                        FileSystemUtils.deleteRecursively(folder);
                    }
                } catch (IOException ex) {
                    LOG.log(System.Logger.Level.WARNING, "Could not delete " + folder + "; a later start will", ex);
                }
            }
        }
    }

    Path path() {
        return path;
    }

    @Override
    public void close() throws IOException {
        // The lock below cannot be awaited on an interrupted thread.
        boolean interrupted = Thread.interrupted();
        try (FolderLock all = FolderLock.acquire(Objects.requireNonNull(path.getParent()))) {
            lock.close();
            FileSystemUtils.deleteRecursively(path);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
