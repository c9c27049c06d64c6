package io.github.gdsspring.embedded;

import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sole use of a folder among threads and processes. The operating system releases it when its process dies. */
final class FolderLock implements Closeable {

    static final String FILE = "embedded.lock";

    // On POSIX, closing any channel of a file releases the whole process's lock, so a held file is never opened twice.
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path file;
    private final FileChannel channel;

    private FolderLock(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Creates the folder if need be, and waits for it. */
    static FolderLock acquire(Path folder) throws IOException {
        Files.createDirectories(folder);
        FolderLock lock;
        while ((lock = tryAcquire(folder)) == null) {
            try {
                Thread.sleep(50);
            } catch (InterruptedException ex) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException("Interrupted while waiting for " + folder);
            }
        }
        return lock;
    }

    /** Returns null if the folder is in use. */
    static @Nullable FolderLock tryAcquire(Path folder) throws IOException {
        Path file = folder.toRealPath().resolve(FILE);
        if (!HELD.add(file)) {
            return null;
        }
        FileChannel channel = null;
        FolderLock lock = null;
        try {
            channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() != null) {
                lock = new FolderLock(file, channel);
            }
            return lock;
        } finally {
            if (lock == null) {
                release(file, channel);
            }
        }
    }

    @Override
    public void close() throws IOException {
        release(file, channel);
    }

    private static void release(Path file, @Nullable FileChannel channel) throws IOException {
        try {
            if (channel != null) {
                channel.close();
            }
        } finally {
            HELD.remove(file);
        }
    }
}
