package io.github.gdsspring.embedded;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * Real Neo4j with OpenGDS in a child JVM, for development and tests.
 *
 * <pre>{@code
 * try (var server = EmbeddedNeo4j.builder().start();
 *         var driver = GraphDatabase.driver(server.uri(), AuthTokens.basic(server.username(), server.password()))) {
 *     driver.executableQuery("RETURN gds.version()").execute();
 * }
 * }</pre>
 *
 * <p>The first start fetches the server through the user's Maven settings; later ones need no network. The server
 * listens on loopback only, and ends with this JVM however that ends.
 */
public final class EmbeddedNeo4j implements AutoCloseable {

    static final String USERNAME = "neo4j";

    private static final System.Logger LOG = System.getLogger(EmbeddedNeo4j.class.getName());

    private final ServerProcess process;
    private final RunFolder home;
    private final DataFolder data;
    private final String password;
    private boolean closed;

    private EmbeddedNeo4j(ServerProcess process, RunFolder home, DataFolder data, String password) {
        this.process = process;
        this.home = home;
        this.data = data;
        this.password = password;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The server's {@code bolt://} address. */
    public URI uri() {
        return process.uri();
    }

    public String username() {
        return USERNAME;
    }

    public String password() {
        return password;
    }

    /** The id of the server's process. */
    public long pid() {
        return process.pid();
    }

    /** Stops the server and waits for it. Its data is deleted unless a data directory was given. Idempotent. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            release(process, data, home);
        }
    }

    private static EmbeddedNeo4j start(ServerOptions options, String password) throws IOException {
        Path java = JavaRuntime.executable(options.line(), options.javaHome());
        RunFolder home = RunFolder.create(options.cacheDirectory());
        DataFolder data = null;
        ServerProcess process = null;
        try {
            Path kept = options.dataDirectory();
            data = DataFolder.open(kept != null ? kept : home.path().resolve("data"), options.line(), password);
            Distribution distribution = Distribution.of(options.line(), options.cacheDirectory());
            process = ServerProcess.launch(java, distribution, options, home.path(), data.path());
            Login.await(process, data, password, options.startTimeout());
            LOG.log(System.Logger.Level.INFO, "Started " + options.line().description() + " at " + process.uri());
            return new EmbeddedNeo4j(process, home, data, password);
        } catch (IOException | RuntimeException ex) {
            release(process, data, home);
            throw ex;
        }
    }

    private static void release(@Nullable ServerProcess process, @Nullable DataFolder data, RunFolder home) {
        try (home;
                data) {
            if (process != null) {
                process.stop();
            }
        } catch (IOException ex) {
            LOG.log(System.Logger.Level.WARNING, "Could not delete " + home.path() + "; a later start will", ex);
        }
    }

    /** Describes a server. Every setting is optional, and one builder can start several servers. */
    public static final class Builder {

        private static final Map<String, String> OWN_SETTINGS = Map.of(
                "server.bolt.listen_address", "port(..); the server listens on loopback only",
                "server.bolt.additional_listen_addresses", "port(..); the server listens on loopback only",
                "server.default_listen_address", "port(..); the server listens on loopback only",
                "server.directories.data", "dataDirectory(..)",
                "server.memory.heap.max_size", "heap(..)",
                "server.memory.heap.initial_size", "jvmArgument(..)",
                "server.jvm.additional", "jvmArgument(..)");

        private final Map<String, String> settings = new LinkedHashMap<>();
        private final List<String> jvmArguments = new ArrayList<>();
        private ServerLine line = ServerLine.LTS;
        private String heap = "2g";
        private Path cacheDirectory = Path.of(System.getProperty("user.home"), ".cache", "gds-spring");
        private Duration startTimeout = Duration.ofMinutes(5);
        private @Nullable Path dataDirectory;
        private @Nullable Path javaHome;
        private @Nullable String password;
        private int port;
        private boolean gds = true;

        private Builder() {}

        /** The release line; {@link ServerLine#LTS} by default. */
        public Builder line(ServerLine line) {
            this.line = line;
            return this;
        }

        /** The largest heap, as {@code -Xmx} takes it with a unit, such as {@code 512m}; {@code 2g} by default. */
        public Builder heap(String heap) {
            Assert.isTrue(heap.matches("[1-9]\\d*[kKmMgG]"), () -> "A heap looks like 512m or 2g, not '" + heap + "'");
            this.heap = heap;
            return this;
        }

        /**
         * Keeps the data in this folder, which must be new, empty, or left by an embedded server of the same line. By
         * default the data is temporary.
         */
        public Builder dataDirectory(Path dataDirectory) {
            this.dataDirectory = dataDirectory.toAbsolutePath();
            return this;
        }

        /** The Java installation to use when the running one is too old for the line. */
        public Builder javaHome(Path javaHome) {
            this.javaHome = javaHome.toAbsolutePath();
            return this;
        }

        /** Where the list of fetched jars and temporary data are kept; {@code ~/.cache/gds-spring} by default. */
        public Builder cacheDirectory(Path cacheDirectory) {
            this.cacheDirectory = cacheDirectory.toAbsolutePath();
            return this;
        }

        /** The Bolt port on loopback; by default, or with 0, a free one. */
        public Builder port(int port) {
            Assert.isTrue(port >= 0 && port <= 65_535, () -> "A port lies between 0 and 65535, unlike " + port);
            this.port = port;
            return this;
        }

        /** The password; by default a new random one for each start. */
        public Builder password(String password) {
            Assert.isTrue(password.length() >= 8, "Neo4j needs a password of at least 8 characters");
            this.password = password;
            return this;
        }

        /** Adds a line to {@code neo4j.conf}, or replaces one of the defaults. */
        public Builder setting(String key, String value) {
            Assert.isTrue(!OWN_SETTINGS.containsKey(key), () -> "Instead of " + key + " use " + OWN_SETTINGS.get(key));
            settings.put(key, value);
            return this;
        }

        /** Adds an argument for the server's JVM, after the default ones. */
        public Builder jvmArgument(String argument) {
            jvmArguments.add(argument);
            return this;
        }

        /** Leaves out the GDS plugin, to test how an application behaves without it. */
        public Builder withoutGds() {
            this.gds = false;
            return this;
        }

        /** How long the server may take to answer its first query, not counting the fetch; 5 minutes by default. */
        public Builder startTimeout(Duration startTimeout) {
            Assert.isTrue(startTimeout.compareTo(Duration.ZERO) > 0, "The start timeout must be positive");
            this.startTimeout = startTimeout;
            return this;
        }

        /**
         * Starts a server and returns once it has answered a query.
         *
         * @throws EmbeddedNeo4jException if it cannot be fetched or started; no process is then left running
         */
        public EmbeddedNeo4j start() {
            var options = new ServerOptions(
                    line,
                    heap,
                    dataDirectory,
                    javaHome,
                    cacheDirectory,
                    port,
                    gds,
                    Map.copyOf(settings),
                    List.copyOf(jvmArguments),
                    startTimeout);
            try {
                return EmbeddedNeo4j.start(
                        options, password != null ? password : UUID.randomUUID().toString());
            } catch (IOException ex) {
                throw new EmbeddedNeo4jException("Could not start " + line.description() + ": " + ex, ex);
            }
        }
    }
}
