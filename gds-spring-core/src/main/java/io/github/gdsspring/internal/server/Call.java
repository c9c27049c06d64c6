package io.github.gdsspring.internal.server;

import io.github.gdsspring.error.GraphGoneException;
import io.github.gdsspring.internal.cypher.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AccessMode;
import org.neo4j.driver.Bookmark;
import org.neo4j.driver.Record;
import org.neo4j.driver.TransactionConfig;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.async.AsyncTransaction;
import org.neo4j.driver.async.ResultCursor;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;

/**
 * One transaction on the server, which its caller can leave at any moment. One that is left early is terminated, and
 * {@link #ended()} says when it has really stopped: GDS looks for termination only every ten seconds or so.
 */
public final class Call implements AutoCloseable {

    private static final Log log = LogFactory.getLog(Call.class);

    private static final Duration QUICK_CLOSE = Duration.ofMillis(200);

    /** How long a terminated operation may take to end, before its session is closed under it. */
    private static final Duration OPERATION_WAIT = Duration.ofSeconds(5);

    /** GDS has noticed a termination by then, so it may be the driver that holds on to the call. */
    private static final Duration STOP_WAIT = Duration.ofSeconds(15);

    private final Database database;
    private final Calls.Settings settings;
    private final String id;
    private final AccessMode mode;
    private final Collection<Bookmark> bookmarks;
    private final AsyncSession session;
    private final TransactionConfig config;
    private final Cancellation cancellation;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();

    private CompletableFuture<?> pending = CompletableFuture.completedFuture(true);
    private @Nullable ResultCursor cursor;
    private @Nullable AsyncTransaction transaction;
    private volatile boolean connectionLost;
    private volatile Runnable whileWaiting = () -> {};
    private volatile boolean closed;
    private final CompletableFuture<Boolean> sessionClosed = new CompletableFuture<>();
    private final AtomicBoolean closingSession = new AtomicBoolean();
    private final AtomicBoolean terminating = new AtomicBoolean();

    Call(
            Database database,
            Calls.Settings settings,
            String id,
            AccessMode mode,
            long fetchSize,
            TransactionConfig config,
            Cancellation cancellation) {
        this.database = database;
        this.settings = settings;
        this.id = id;
        this.mode = mode;
        this.config = config;
        this.cancellation = cancellation;
        this.bookmarks = List.copyOf(database.server().bookmarks().getBookmarks());
        this.session = database.server()
                .session(database.config(mode).withBookmarks(bookmarks).withFetchSize(fetchSize));
    }

    /** Returns an id that no other call has, and that GDS takes as a job id. */
    public String id() {
        return id;
    }

    /** Sets a task that runs ten times a second while the caller waits. It must not block. */
    public void whileWaiting(Runnable task) {
        whileWaiting = task;
    }

    /** Starts the call's one statement, whose records {@link #next} then gives. */
    public void start(Statement statement) {
        cursor = await(() -> session.runAsync(statement.text(), statement.parameters(), config));
    }

    /** Returns this many records, or fewer if they are the last. */
    public List<Record> next(int count) {
        ResultCursor started = Objects.requireNonNull(cursor);
        return await(() -> fill(new ArrayList<>(count), count, started));
    }

    /** Runs the call's one statement to its end. */
    public List<Record> list(Statement statement) {
        List<Record> records = await(() -> session.runAsync(statement.text(), statement.parameters(), config)
                .thenCompose(ResultCursor::listAsync));
        passOnBookmarks();
        return records;
    }

    /** Runs one of several statements that take effect together, at {@link #commit()}. */
    public List<Record> inTransaction(Statement statement) {
        if (transaction == null) {
            transaction = await(() -> session.beginTransactionAsync(config));
        }
        AsyncTransaction open = transaction;
        return await(
                () -> open.runAsync(statement.text(), statement.parameters()).thenCompose(ResultCursor::listAsync));
    }

    public void commit() {
        AsyncTransaction open = transaction;
        if (open != null) {
            await(open::commitAsync);
            passOnBookmarks();
        }
    }

    /**
     * Completes when the call is closed and nothing of it runs on the server any more, or else after {@code terminateFor}.
     * From then on the budget counts it by its own metadata.
     */
    public CompletableFuture<Boolean> ended() {
        return ended;
    }

    @Override
    public void close() {
        boolean answered;
        CompletableFuture<?> last;
        synchronized (this) {
            if (closed) {
                return;
            }
            closed = true;
            answered = isAnswered();
            last = pending;
        }
        try {
            var unused = last.whenComplete((result, failure) -> closeSession());
            if (answered && Waits.endsWithin(sessionClosed, QUICK_CLOSE) && sessionClosed.join()) {
                ended.complete(true);
            }
        } finally {
            resumeClosing();
        }
    }

    /** Has a worker end the call if it is closed, and none is doing so. An Error may have stopped an earlier one. */
    void resumeClosing() {
        if (closed && !ended.isDone() && !terminating.get()) {
            settings.background().execute(this::terminate);
        }
    }

    synchronized boolean isAnswered() {
        return pending.isDone() && !connectionLost;
    }

    private <T extends @Nullable Object> T await(Supplier<CompletionStage<T>> operation) {
        CompletableFuture<T> future;
        tick();
        synchronized (this) {
            if (closed) {
                throw new GraphGoneException(
                        "The rows cannot be read, since their stream or their graph has been closed.");
            }
            future = operation.get().toCompletableFuture().whenComplete((result, failure) -> {
                database.server().noteFailure(failure);
                connectionLost = failure != null && ServerErrors.isConnectionFailure(failure);
            });
            pending = future;
        }
        try {
            return Waits.await(future, this::tick);
        } catch (DataAccessException failure) {
            // A cancel or a lost lease is the cause, and the server's "terminated" only its echo.
            if (future.isCompletedExceptionally()) {
                settings.cancellation().check();
            }
            throw failure;
        }
    }

    private void tick() {
        cancellation.check();
        whileWaiting.run();
    }

    /** Waking the caller for each record would cost more than receiving it. */
    private static CompletionStage<List<Record>> fill(List<Record> records, int count, ResultCursor from) {
        while (records.size() < count) {
            CompletableFuture<Boolean> more = from.nextAsync()
                    .thenApply(record -> record != null && records.add(record))
                    .toCompletableFuture();
            if (!more.isDone() || more.isCompletedExceptionally()) {
                return more.thenCompose(
                        goesOn -> goesOn ? fill(records, count, from) : CompletableFuture.completedFuture(records));
            }
            if (!more.join()) {
                break;
            }
        }
        return CompletableFuture.completedFuture(records);
    }

    private void passOnBookmarks() {
        if (mode == AccessMode.WRITE && !session.lastBookmarks().isEmpty()) {
            database.server().bookmarks().updateBookmarks(bookmarks, session.lastBookmarks());
        }
    }

    /** The driver takes a second attempt for a success, so only the first counts. */
    private void closeSession() {
        if (closingSession.compareAndSet(false, true)) {
            try {
                var unused = session.closeAsync().handle((nothing, failure) -> sessionClosed.complete(failure == null));
            } catch (RuntimeException | Error failure) {
                sessionClosed.complete(false);
            }
        }
    }

    private void terminate() {
        if (!terminating.compareAndSet(false, true)) {
            return;
        }
        try {
            try {
                awaitEnd(new Transactions(database));
            } catch (RuntimeException failure) {
                log.debug("Gave up terminating call " + id, failure);
            }
            closeSession();
            ended.complete(true);
        } finally {
            terminating.set(false);
        }
    }

    /** The statement may not have reached the server yet, so its absence counts only once the session has closed. */
    private void awaitEnd(Transactions transactions) {
        long start = System.nanoTime();
        boolean severed = false;
        boolean isLast = false;
        while (!isLast) {
            Duration waited = Waits.since(start);
            isLast = waited.compareTo(settings.terminateFor()) >= 0;
            boolean isOverdue = waited.compareTo(OPERATION_WAIT) > 0;
            // The driver allows one operation at a time on a session, but one that an Error has hit may never end.
            if (isOverdue || isIdle()) {
                closeSession();
            }
            boolean unreachable = sessionClosed.isDone();
            try {
                if (!transactions.terminateCall(id, Database.cleanUpLimit())) {
                    if (unreachable || severed) {
                        return;
                    }
                } else if (!severed && (isLast || (unreachable && isOverdue) || waited.compareTo(STOP_WAIT) > 0)) {
                    transactions.sever(id, Database.cleanUpLimit());
                    severed = true;
                }
            } catch (DataAccessException failure) {
                if (!isPassing(failure)) {
                    throw failure;
                }
                log.debug("Could not terminate call " + id + " yet", failure);
            }
            Waits.sleep(Duration.ofMillis(100));
        }
    }

    private static boolean isPassing(DataAccessException failure) {
        return failure instanceof TransientDataAccessException
                || failure instanceof DataAccessResourceFailureException
                || failure.contains(Error.class);
    }

    private synchronized boolean isIdle() {
        return pending.isDone();
    }
}
