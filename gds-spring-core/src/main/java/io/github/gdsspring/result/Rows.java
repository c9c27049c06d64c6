package io.github.gdsspring.result;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.dao.IncorrectResultSizeDataAccessException;
import org.springframework.lang.CheckReturnValue;

/**
 * The rows of an algorithm. Nothing runs until a method names how many are wanted, and each such call runs the
 * algorithm again.
 *
 * <pre>{@code
 * record Ranked(String accountNumber, double score) {}
 *
 * List<Ranked> top = graph.stream(pageRank()).top(10).list(Ranked.class);
 * }</pre>
 *
 * <p>A component named like a column takes that column, and any other is read from the row's node; {@link Yield} says
 * it outright. A null is an error unless the component is {@code @Nullable}. Rows whose node has been deleted since the
 * projection are left out. The methods without a class give the algorithm's ready-made row.
 *
 * @param <R> the ready-made row
 */
public interface Rows<R> {

    /** Keeps the best rows by the algorithm's score, best first. The server picks them before it reads any key. All are kept in memory, as by {@link #list}. */
    @CheckReturnValue
    Rows<R> top(int count);

    /**
     * Returns all rows.
     *
     * @throws io.github.gdsspring.error.AnalyticsRejectedException if they do not fit the application's heap; use {@link #forEach}
     */
    <T extends java.lang.Record> List<T> list(Class<T> type);

    /** Returns the only row, or nothing; throws {@link IncorrectResultSizeDataAccessException} if there are more. */
    <T extends java.lang.Record> Optional<T> optional(Class<T> type);

    /** Returns the only row; throws {@link IncorrectResultSizeDataAccessException} if there is none, or more. */
    <T extends java.lang.Record> T single(Class<T> type);

    /** Hands over the rows as they arrive, holding only some tens of thousands at a time. */
    <T extends java.lang.Record> RowCounts forEach(Class<T> type, Consumer<? super T> action);

    /** Returns the rows as a lazy stream, which holds a connection until it or the graph is closed. */
    <T extends java.lang.Record> Stream<T> stream(Class<T> type);

    /** Returns all rows, ready-made. */
    List<R> list();

    /** As {@link #optional(Class)}, ready-made. */
    Optional<R> optional();

    /** As {@link #single(Class)}, ready-made. */
    R single();

    /** As {@link #forEach(Class, Consumer)}, ready-made. */
    RowCounts forEach(Consumer<? super R> action);

    /** As {@link #stream(Class)}, ready-made. */
    Stream<R> stream();

    /** Returns the counts of the latest run of these rows, so far. */
    RowCounts counts();
}
