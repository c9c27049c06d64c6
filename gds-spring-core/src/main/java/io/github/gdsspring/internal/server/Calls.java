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
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Record;
import org.neo4j.driver.TransactionConfig;
import org.springframework.dao.QueryTimeoutException;

/** Opens the calls of one job on one server, under the job's time limit and its checks, and knows which still run. */
public final class Calls {

    /** Fetches all records at once. */
    public static final long ALL = -1;

    private final Server server;
    private final Scope scope;
    private final Job job;
    private final Set<Call> running = ConcurrentHashMap.newKeySet();

    public Calls(Server server, Scope scope, Job job) {
        this.server = server;
        this.scope = scope;
        this.job = job;
    }

    public List<Record> list(Statement statement) {
        return Rereads.untilCurrent(
                () -> {
                    try (Call call = read(ALL, id -> () -> {})) {
                        return call.list(statement);
                    }
                },
                () -> {});
    }

    public Record single(Statement statement) {
        return list(statement).get(0);
    }

    public QueryPlan explain(Statement statement) {
        return Server.await(server.explain(scope, statement), this::check);
    }

    /** Opens a call that only reads. The watch is made from the call's id, and runs while the caller waits. */
    public Call read(long fetchSize, Function<String, Runnable> watch) {
        return open(AccessMode.READ, fetchSize, watch);
    }

    public Call write(Function<String, Runnable> watch) {
        return open(AccessMode.WRITE, ALL, watch);
    }

    /** Closes every call, and completes when they have all ended on the server. */
    public CompletableFuture<?> closeAll() {
        List<Call> calls = List.copyOf(running);
        calls.forEach(Call::close);
        return CompletableFuture.allOf(calls.stream().map(Call::ended).toArray(CompletableFuture<?>[]::new));
    }

    /** Has the server plan the statement that terminates a call, so that it is quick when it matters. */
    public void rehearseTermination() {
        new Transactions(server, scope).terminateCall("");
    }

    /** Tells whether the server has yet to answer one of the calls. */
    public boolean hasUnanswered() {
        return running.stream().anyMatch(call -> !call.isAnswered());
    }

    public void check() {
        job.check().run();
    }

    public Server server() {
        return server;
    }

    public Scope scope() {
        return scope;
    }

    Executor background() {
        return job.background();
    }

    Duration patience() {
        return job.patience();
    }

    private Call open(AccessMode mode, long fetchSize, Function<String, Runnable> watches) {
        check();
        String id = UUID.randomUUID().toString();
        Map<String, Object> metadata = job.holder().metadata(Transactions.Kind.CALL);
        metadata.put("call", id);
        metadata.put("reservedBytes", job.reservedBytes().getAsLong());
        TransactionConfig.Builder config = TransactionConfig.builder().withMetadata(metadata);
        Duration timeout = job.timeout();
        if (timeout != null) {
            config.withTimeout(timeout);
        }
        Runnable deadline = timeout == null ? () -> {} : Waits.deadline(timeout, () -> timedOut(timeout));
        Runnable watch = watches.apply(id);
        Call call = new Call(this, id, mode, fetchSize, config.build(), () -> {
            check();
            deadline.run();
            watch.run();
        });
        running.add(call);
        var unused = call.ended().thenRun(() -> running.remove(call));
        return call;
    }

    private static QueryTimeoutException timedOut(Duration timeout) {
        return new QueryTimeoutException(
                "The call took longer than %d ms and is being stopped. Raise analytics.gds.timeout, or use withTimeout."
                        .formatted(timeout.toMillis()));
    }

    /**
     * The work that calls belong to.
     *
     * @param check throws if the work must stop, without blocking
     * @param reservedBytes what other instances should count for a call that outlives its lease
     * @param patience how long to keep trying to terminate a call on a server that does not answer
     */
    public record Job(
            Transactions.Holder holder,
            Runnable check,
            LongSupplier reservedBytes,
            @Nullable Duration timeout,
            Duration patience,
            Executor background) {}
}
