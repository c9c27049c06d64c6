package io.github.gdsspring;

import io.github.gdsspring.internal.batch.BatchRunner;
import io.github.gdsspring.internal.engine.plugin.PluginEngine;
import io.github.gdsspring.internal.graph.DefaultOperations;
import io.github.gdsspring.internal.graph.Events;
import io.github.gdsspring.internal.graph.GraphNames;
import io.github.gdsspring.internal.graph.OpenGraphs;
import io.github.gdsspring.internal.graph.PrivateThreads;
import io.github.gdsspring.internal.graph.Servers;
import io.github.gdsspring.internal.graph.Sweeper;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.publish.MappedEntities;
import io.github.gdsspring.internal.publish.PublishSettings;
import io.github.gdsspring.internal.run.RunDefaults;
import io.github.gdsspring.internal.server.DatabaseAndUser;
import io.github.gdsspring.internal.server.Server;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.operations.GdsListener;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.publish.StoredResults;
import io.micrometer.observation.ObservationRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;
import org.springframework.data.neo4j.core.DatabaseSelectionProvider;
import org.springframework.data.neo4j.core.UserSelectionProvider;
import org.springframework.data.neo4j.core.convert.Neo4jConversions;
import org.springframework.data.neo4j.core.mapping.Neo4jMappingContext;
import org.springframework.data.neo4j.core.transaction.Neo4jBookmarkManager;
import org.springframework.util.Assert;
import org.springframework.util.StringUtils;

/** Builds a {@link GdsGraphs} without Spring Boot. The settings are those of {@code analytics.gds.*}. */
public final class GdsGraphsBuilder {

    private final Driver driver;
    private final List<GdsListener> listeners = new ArrayList<>();

    private @Nullable Driver analyticsDriver;
    private String applicationName = "application";
    private MemoryBudget budget = MemoryBudget.defaults();
    private @Nullable Integer concurrency;
    private boolean reproducible;
    private @Nullable Duration timeout;
    private Duration leaseTimeout = Duration.ofMinutes(1);
    private @Nullable Duration sweepInterval = Duration.ofMinutes(1);
    private DatabaseSelectionProvider databases = DatabaseSelectionProvider.getDefaultSelectionProvider();
    private UserSelectionProvider users = UserSelectionProvider.getDefaultSelectionProvider();
    private @Nullable Neo4jConversions conversions;
    private Set<String> adopted = Set.of();
    private Supplier<@Nullable Neo4jMappingContext> mappingContext = () -> null;
    private Neo4jBookmarkManager bookmarks = Neo4jBookmarkManager.create();
    private ObservationRegistry observationRegistry = ObservationRegistry.NOOP;

    GdsGraphsBuilder(Driver driver) {
        this.driver = Objects.requireNonNull(driver, "driver");
    }

    /** Runs GDS on a server of its own, such as a cluster's secondary. Results still go through the main driver. */
    public GdsGraphsBuilder analyticsDriver(Driver analytics) {
        this.analyticsDriver = analytics;
        return this;
    }

    /** Names the application. Instances of one name clean up after each other, and after nobody else. */
    public GdsGraphsBuilder applicationName(String name) {
        Assert.isTrue(
                StringUtils.hasText(name) && name.length() <= 200,
                "The application's name must have 1 to 200 characters");
        this.applicationName = name.strip();
        return this;
    }

    public GdsGraphsBuilder budget(MemoryBudget limits) {
        this.budget = limits;
        return this;
    }

    /** Sets the threads of algorithms that name none. The default is the least of the cores and the licence's cap. */
    public GdsGraphsBuilder concurrency(int threads) {
        Assert.isTrue(threads > 0, "concurrency must be positive");
        this.concurrency = threads;
        return this;
    }

    /**
     * Treats every algorithm, pipeline and prediction as {@code reproducible()}, projects on one thread, and seeds samples
     * and random graphs that have no seed. It is meant for tests, and is off by default.
     */
    public GdsGraphsBuilder reproducible(boolean always) {
        this.reproducible = always;
        return this;
    }

    /** Limits each call, on the client and on the server. By default only the server's own limit applies. */
    public GdsGraphsBuilder timeout(Duration limit) {
        this.timeout = requirePositive(limit, "timeout");
        return this;
    }

    /** Sets how long a lease lives without a heartbeat, of which six are sent in that time. The default is a minute. */
    public GdsGraphsBuilder leaseTimeout(Duration limit) {
        this.leaseTimeout = requirePositive(limit, "lease-timeout");
        return this;
    }

    /** Sets the time between sweeps for orphaned graphs. The default is a minute, and the first runs at once. */
    public GdsGraphsBuilder sweepInterval(Duration interval) {
        this.sweepInterval = requirePositive(interval, "sweep.interval");
        return this;
    }

    /** Leaves sweeping to {@link GdsOperations#sweep()}. */
    public GdsGraphsBuilder withoutSweeper() {
        this.sweepInterval = null;
        return this;
    }

    /** Chooses the database, at the moment that a graph is projected. */
    public GdsGraphsBuilder databaseSelection(DatabaseSelectionProvider provider) {
        this.databases = provider;
        return this;
    }

    /** Chooses the user to impersonate, at the moment that a graph is projected. */
    public GdsGraphsBuilder userSelection(UserSelectionProvider provider) {
        this.users = provider;
        return this;
    }

    public GdsGraphsBuilder conversions(Neo4jConversions custom) {
        this.conversions = custom;
        return this;
    }

    /**
     * Names results that exist already, as {@link StoredResults#adopt} does. Each is adopted once in each database, just
     * before it is first stored there, so the setting can stay.
     */
    public GdsGraphsBuilder adopt(Collection<String> names) {
        this.adopted = Set.copyOf(names);
        return this;
    }

    /** Gives the application's entities, if it has any, so that the log can warn of one that would overwrite a result. */
    public GdsGraphsBuilder mappingContext(Supplier<@Nullable Neo4jMappingContext> context) {
        this.mappingContext = context;
        return this;
    }

    /** Shares bookmarks with Spring Data Neo4j, so that each side reads what the other has committed. */
    public GdsGraphsBuilder bookmarkManager(Neo4jBookmarkManager manager) {
        this.bookmarks = manager;
        return this;
    }

    public GdsGraphsBuilder observationRegistry(ObservationRegistry registry) {
        this.observationRegistry = registry;
        return this;
    }

    /** Adds a listener. */
    public GdsGraphsBuilder listener(GdsListener listener) {
        listeners.add(listener);
        return this;
    }

    /** Builds the instance, whether or not the server is up. */
    public GdsGraphs build() {
        DatabaseSelectionProvider database = databases;
        UserSelectionProvider user = users;
        Supplier<DatabaseAndUser> selection = () -> new DatabaseAndUser(
                database.getDatabaseSelection().getValue(),
                user.getUserSelection().getValue());
        Server writer = new Server(driver, bookmarks);
        Server analytics = analyticsDriver == null ? writer : new Server(analyticsDriver, bookmarks);
        Servers servers = new Servers(analytics, writer, selection, PluginEngine::new);
        GraphNames names = new GraphNames(applicationName);
        Events events = new Events(List.copyOf(listeners), observationRegistry);
        PrivateThreads threads = new PrivateThreads();
        OpenGraphs graphs = new OpenGraphs(servers, names, budget, leaseTimeout, events, threads);
        graphs.startHeartbeat();
        Sweeper sweeper = new Sweeper(servers, graphs, names, events);
        if (sweepInterval != null) {
            sweeper.schedule(threads, sweepInterval);
        }
        RunDefaults defaults = new RunDefaults(concurrency, reproducible);
        Conversions converting = new Conversions(conversions != null ? conversions : new Neo4jConversions());
        BatchRunner.Connections batchConnections = new BatchRunner.Connections(budget.maxOpenGraphs());
        PublishSettings publishing = new PublishSettings(
                converting, events, batchConnections.permits(), adopted, new MappedEntities(mappingContext));
        Projector projector = new Projector(servers, graphs, defaults, events, converting, publishing, timeout);
        return new DefaultGdsGraphs(
                projector, new DefaultOperations(servers, graphs, sweeper), batchConnections, false, false);
    }

    static Duration requirePositive(Duration duration, String name) {
        Assert.isTrue(duration.toMillis() > 0, () -> name + " must be at least a millisecond");
        return duration;
    }
}
