package io.github.gdsspring.autoconfigure;

import static java.time.temporal.ChronoUnit.SECONDS;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;
import org.springframework.util.unit.DataSize;

/**
 * Settings of gds-spring. A duration without a unit is in seconds.
 *
 * @param enabled Whether to configure gds-spring.
 * @param maxEstimatedBytes Memory budget of one job, which is a graph and all that runs on it.
 * @param maxHeapShare Share of the server's heap that all jobs of all instances may hold together.
 * @param maxOpenGraphs Graphs that this instance may have open. When not set, 16, or fewer if the connection pool is
 *     too small for that.
 * @param admissionWait How long a job that fits alone waits for room.
 * @param concurrency Threads of an algorithm that names none. When not set, the least of the server's cores and the
 *     licence's cap.
 * @param reproducible Whether projections, algorithms and training get one thread and a fixed seed, whatever they ask for. Meant for tests.
 * @param timeout Time limit of each call, enforced by the server too. When not set, only the server's own applies.
 * @param leaseTimeout How long a graph's lease lives without a heartbeat.
 * @param sweep The sweeper of orphaned graphs.
 * @param connection A separate analytics server.
 * @param jobs Background jobs.
 * @param results Stored results.
 */
@ConfigurationProperties(GdsProperties.PREFIX)
public record GdsProperties(
        @DefaultValue("true") boolean enabled,
        @DefaultValue("2GB") DataSize maxEstimatedBytes,
        @DefaultValue("0.5") double maxHeapShare,
        @Nullable Integer maxOpenGraphs,
        @DefaultValue("1m") @DurationUnit(SECONDS) Duration admissionWait,
        @Nullable Integer concurrency,
        @DefaultValue("false") boolean reproducible,
        @DurationUnit(SECONDS) @Nullable Duration timeout,
        @DefaultValue("1m") @DurationUnit(SECONDS) Duration leaseTimeout,
        @DefaultValue Sweep sweep,
        @DefaultValue Connection connection,
        @DefaultValue Jobs jobs,
        @DefaultValue Results results) {

    /** What the names of all these properties start with. */
    public static final String PREFIX = "analytics.gds";

    public GdsProperties {
        require(maxEstimatedBytes.toBytes() > 0, "max-estimated-bytes", maxEstimatedBytes, "positive, such as 8GB");
        require(maxHeapShare > 0 && maxHeapShare <= 1, "max-heap-share", maxHeapShare, "above 0 and at most 1");
        require(maxOpenGraphs == null || maxOpenGraphs > 0, "max-open-graphs", maxOpenGraphs, "at least 1");
        require(!admissionWait.isNegative(), "admission-wait", admissionWait, "0 or more");
        require(concurrency == null || concurrency > 0, "concurrency", concurrency, "at least 1");
        require(timeout == null || timeout.toMillis() > 0, "timeout", timeout, "positive, or unset for no limit");
        require(leaseTimeout.toSeconds() > 0, "lease-timeout", leaseTimeout, "at least 1s");
    }

    private static void require(boolean valid, String name, @Nullable Object value, String expected) {
        Assert.isTrue(valid, () -> "%s.%s is %s, but must be %s.".formatted(PREFIX, name, value, expected));
    }

    /**
     * The sweeper of orphaned graphs.
     *
     * @param enabled Whether to drop this application's graphs that have no lease, at start-up and at the interval.
     * @param interval Time between sweeps.
     */
    public record Sweep(
            @DefaultValue("true") boolean enabled,
            @DefaultValue("1m") @DurationUnit(SECONDS) Duration interval) {

        public Sweep {
            require(interval.toMillis() > 0, "sweep.interval", interval, "positive");
        }
    }

    /**
     * A separate analytics server.
     *
     * @param uri URI of the one server that runs GDS, such as a cluster's secondary. When not set, GDS runs through the
     *     application's driver.
     * @param username User on the analytics server. When not set, the application's credentials are used.
     * @param password Password of that user.
     */
    public record Connection(
            @Nullable URI uri,
            @Nullable String username,
            @Nullable String password) {

        public Connection {
            // The values stay out of the messages, since a URI may hold a password too.
            Assert.isTrue(
                    (username == null) == (password == null),
                    PREFIX + ".connection needs both username and password, or neither to use the application's.");
            Assert.isTrue(
                    uri != null || username == null,
                    PREFIX + ".connection has credentials but no uri. Set the uri, or remove them.");
            Assert.isTrue(
                    uri == null || (uri.getHost() != null && uri.getScheme() != null),
                    PREFIX + ".connection.uri needs a scheme and a host, as in bolt://analytics:7687.");
        }

        @Override
        public String toString() {
            return "Connection[host=%s]".formatted(uri == null ? null : uri.getHost());
        }
    }

    /**
     * Background jobs.
     *
     * @param maxRunning Jobs that this instance may run in the background at once. One more is refused.
     * @param history Finished jobs that this instance remembers, with their results.
     * @param lockTimeout How long a job's lock outlives an instance that died. It is renewed while the job runs.
     */
    public record Jobs(
            @DefaultValue("4") int maxRunning,
            @DefaultValue("50") int history,
            @DefaultValue("1m") @DurationUnit(SECONDS) Duration lockTimeout) {

        public Jobs {
            require(maxRunning > 0, "jobs.max-running", maxRunning, "at least 1");
            require(history >= 0, "jobs.history", history, "0 or more");
            require(lockTimeout.toSeconds() > 0, "jobs.lock-timeout", lockTimeout, "at least 1s");
        }
    }

    /**
     * Stored results.
     *
     * @param adopt Node properties, relationship types and labels of community nodes whose existing values are results,
     *     which jobs may overwrite. Each is adopted once in each database, just before it is first stored there.
     */
    public record Results(@DefaultValue List<String> adopt) {

        public Results {
            require(adopt.stream().allMatch(StringUtils::hasText), "results.adopt", adopt, "names that are not blank");
            adopt = List.copyOf(adopt);
        }
    }
}
