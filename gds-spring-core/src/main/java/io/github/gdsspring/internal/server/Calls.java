package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Record;
import org.neo4j.driver.TransactionConfig;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.QueryTimeoutException;

/** Opens the calls of one graph on one database, under its time limit and cancellation, and knows which still run. */
public final class Calls {

    /** The fetch size that takes all records at once. */
    public static final long ALL = -1;

    /** How often a read is repeated that the server gave up because a write rearranged a node under it. */
    public static final int REREADS = 9;

    private static final Log log = LogFactory.getLog(Calls.class);

    private static final RetryTemplate UNTIL_CURRENT = new RetryTemplate(RetryPolicy.builder()
            .maxRetries(REREADS)
            .delay(Duration.ZERO)
            .predicate(ServerErrors::isOutdated)
            .build());

    private final Database database;
    private final Transactions.Owner owner;
    private final Settings settings;
    private final LongSupplier reservedBytes;
    private final Set<Call> running = ConcurrentHashMap.newKeySet();

    /** The reserved bytes are what other instances count for a call that outlives its lease. */
    public Calls(Database database, Transactions.Owner owner, Settings settings, LongSupplier reservedBytes) {
        this.database = database;
        this.owner = owner;
        this.settings = settings;
        this.reservedBytes = reservedBytes;
    }

    public List<Record> list(Statement statement) {
        AtomicBoolean isRepeat = new AtomicBoolean();
        try {
            return UNTIL_CURRENT.invoke(() -> {
                if (isRepeat.getAndSet(true)) {
                    log.info("A write has outdated what a query was reading, so it runs again");
                }
                try (Call call = read(ALL, Cancellation.NEVER)) {
                    return call.list(statement);
                }
            });
        } catch (DataAccessException failure) {
            // After an interrupt the template gives up with the last failure, which would hide the cancel.
            if (ServerErrors.isOutdated(failure)) {
                Waits.checkInterrupt();
            }
            throw failure;
        }
    }

    public Record single(Statement statement) {
        return list(statement).get(0);
    }

    public Explanation explain(Statement statement) {
        return Database.await(database.explain(statement), cancellation());
    }

    /** Opens a call that only reads, and that this cancellation stops too. */
    public Call read(long fetchSize, Cancellation also) {
        return open(AccessMode.READ, fetchSize, also, settings.timeout());
    }

    public Call write(Cancellation also) {
        return open(AccessMode.WRITE, ALL, also, settings.timeout());
    }

    /** Runs a statement in a transaction that then stays open, with no time limit, until the caller closes its call. */
    public Call hold(Statement statement) {
        AtomicBoolean answered = new AtomicBoolean();
        Cancellation limit = limitFromNow();
        Cancellation untilAnswered = () -> (answered.get() ? Cancellation.NEVER : limit).check();
        Call call = open(AccessMode.WRITE, ALL, untilAnswered, Duration.ZERO);
        try {
            call.inTransaction(statement);
            answered.set(true);
            return call;
        } finally {
            if (!answered.get()) {
                call.close();
            }
        }
    }

    /** Closes every call, and completes when they have all ended on the server. */
    public CompletableFuture<?> closeAll() {
        List<Call> calls = List.copyOf(running);
        calls.forEach(Call::close);
        resumeClosing();
        return CompletableFuture.allOf(calls.stream().map(Call::ended).toArray(CompletableFuture<?>[]::new));
    }

    /** Goes on with the end of any call that an Error has interrupted. */
    public void resumeClosing() {
        running.forEach(Call::resumeClosing);
    }

    /** Tells whether the server has yet to answer one of the calls. */
    public boolean hasUnanswered() {
        return running.stream().anyMatch(call -> !call.isAnswered());
    }

    public Transactions.Owner owner() {
        return owner;
    }

    public Database database() {
        return database;
    }

    public Cancellation cancellation() {
        return settings.cancellation();
    }

    /** Returns the time limit of one call, counted from now, for a wait that takes several. */
    public Cancellation limitFromNow() {
        return limit(settings.timeout());
    }

    public Executor background() {
        return settings.background();
    }

    private Call open(AccessMode mode, long fetchSize, Cancellation also, @Nullable Duration timeout) {
        Cancellation cancellation = cancellation();
        cancellation.check();
        String id = UUID.randomUUID().toString();
        Map<String, Object> metadata = owner.metadata(Transactions.Kind.CALL);
        metadata.put("call", id);
        metadata.put("reservedBytes", reservedBytes.getAsLong());
        metadata.put("writes", mode == AccessMode.WRITE);
        TransactionConfig.Builder config = TransactionConfig.builder().withMetadata(metadata);
        if (timeout != null) {
            config.withTimeout(timeout);
        }
        Call call = new Call(
                database,
                settings,
                id,
                mode,
                fetchSize,
                config.build(),
                cancellation.or(limit(timeout)).or(also));
        running.add(call);
        var unused = call.ended().thenRun(() -> running.remove(call));
        return call;
    }

    private static Cancellation limit(@Nullable Duration timeout) {
        return timeout == null || timeout.isZero()
                ? Cancellation.NEVER
                : Cancellation.after(timeout, () -> timedOut(timeout));
    }

    private static QueryTimeoutException timedOut(Duration timeout) {
        return new QueryTimeoutException(
                "The call took longer than %d ms and is being stopped. Raise analytics.gds.timeout, or use withTimeout."
                        .formatted(timeout.toMillis()));
    }

    /**
     * What holds for each call.
     *
     * @param timeout null to leave the limit to the server
     * @param terminateFor how long to wait for the end of a call that has been left
     */
    public record Settings(
            Cancellation cancellation, @Nullable Duration timeout, Duration terminateFor, Executor background) {}
}
