package io.github.gdsspring.embedded;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * A server's data, locked while it runs. A state file that only its owner can read names the line that wrote the data,
 * and the password, which the next start needs in order to set a new one.
 */
final class DataFolder implements Closeable {

    private static final String OWN_PREFIX = "embedded.";
    private static final String STATE = OWN_PREFIX + "properties";

    private final Path path;
    private final ServerLine line;
    private final FolderLock lock;

    private DataFolder(Path path, ServerLine line, FolderLock lock) {
        this.path = path;
        this.line = line;
        this.lock = lock;
    }

    static DataFolder open(Path path, ServerLine line, String initialPassword) throws IOException {
        Files.createDirectories(path);
        refuseForeign(path);
        FolderLock lock = FolderLock.tryAcquire(path);
        if (lock == null) {
            throw new EmbeddedNeo4jException("The data folder " + path
                    + " is in use by another embedded server. Stop that one, or choose another folder.");
        }
        var folder = new DataFolder(path, line, lock);
        try {
            folder.prepare(initialPassword);
            return folder;
        } catch (IOException | RuntimeException ex) {
            lock.close();
            throw ex;
        }
    }

    private static void refuseForeign(Path path) throws IOException {
        try (Stream<Path> entries = Files.list(path)) {
            if (entries.anyMatch(entry -> !entry.getFileName().toString().startsWith(OWN_PREFIX))
                    && !Files.exists(path.resolve(STATE))) {
                throw new EmbeddedNeo4jException("The data folder " + path
                        + " holds files that no embedded server wrote. Choose a new or empty folder.");
            }
        }
    }

    private void prepare(String initialPassword) throws IOException {
        if (!Files.exists(path.resolve(STATE))) {
            remember(initialPassword, initialPassword);
        }
        String writer = state("line");
        if (!line.name().equals(writer)) {
            throw new EmbeddedNeo4jException("The data folder " + path + " belongs to the " + writer + " line, not to "
                    + line + ". Use that line, or choose another folder.");
        }
        InitialPassword.write(path, state("password"));
    }

    Path path() {
        return path;
    }

    /** The passwords of which the server has one: two only if a run died while changing it. */
    List<String> possiblePasswords() throws IOException {
        return Stream.of(state("password"), state("next-password")).distinct().toList();
    }

    void remember(String password, String nextPassword) throws IOException {
        var state = new Properties();
        state.setProperty("line", line.name());
        state.setProperty("password", password);
        state.setProperty("next-password", nextPassword);
        // A temporary file is readable by its owner alone, and stays so when moved.
        Path draft = Files.createTempFile(path, OWN_PREFIX, ".tmp");
        try (OutputStream out = Files.newOutputStream(draft)) {
            state.store(out, "Needed to open this folder again");
        }
        Files.move(draft, path.resolve(STATE), StandardCopyOption.ATOMIC_MOVE);
    }

    private String state(String key) throws IOException {
        var state = new Properties();
        try (InputStream in = Files.newInputStream(path.resolve(STATE))) {
            state.load(in);
        }
        String value = state.getProperty(key);
        if (value == null) {
            throw new EmbeddedNeo4jException(
                    path.resolve(STATE) + " has lost its '" + key + "'. Restore it, or choose another folder.");
        }
        return value;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
