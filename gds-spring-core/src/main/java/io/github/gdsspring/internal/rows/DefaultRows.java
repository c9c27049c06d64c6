package io.github.gdsspring.internal.rows;

import io.github.gdsspring.algorithm.AlgorithmSpec.Kind;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.graph.Events;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.NodeKeys;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.mapping.RowMapper;
import io.github.gdsspring.internal.run.RowCall;
import io.github.gdsspring.internal.run.RowSource;
import io.github.gdsspring.internal.run.StreamColumns;
import io.github.gdsspring.result.RowCounts;
import io.github.gdsspring.result.Rows;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.EmptyResultDataAccessException;
import org.springframework.dao.IncorrectResultSizeDataAccessException;

/** The rows of one algorithm, or of a graph's own contents. Each method that reads them runs the call anew. */
public final class DefaultRows<R> implements Rows<R> {

    private static final Log log = LogFactory.getLog(DefaultRows.class);

    private static final RowCounts NO_ROWS = new RowCounts(0, 0, 0);

    private final RowSource<R> source;
    private final RowStreams streams;
    private final Events events;
    private final Conversions conversions;
    private final int top;

    private volatile Supplier<RowCounts> latest = () -> NO_ROWS;

    public DefaultRows(RowSource<R> source, RowStreams streams, Conversions conversions, Events events) {
        this(source, streams, conversions, events, 0);
    }

    private DefaultRows(RowSource<R> source, RowStreams streams, Conversions conversions, Events events, int top) {
        this.source = source;
        this.streams = streams;
        this.events = events;
        this.conversions = conversions;
        this.top = top;
    }

    @Override
    public Rows<R> top(int count) {
        if (count < 1) {
            throw new InvalidOptionException("top(%d) asks for no rows. Give at least 1.".formatted(count));
        }
        StreamColumns columns = source.columns();
        if (columns.with(Role.SCORE) == null && columns.with(Role.COST) == null) {
            throw new InvalidOptionException(
                    "%s has no score to order its rows by. Use stream(...) with limit, or sort them yourself."
                            .formatted(source.name()));
        }
        return new DefaultRows<>(source, streams, conversions, events, top == 0 ? count : Math.min(top, count));
    }

    @Override
    public <T extends java.lang.Record> List<T> list(Class<T> type) {
        return all(type);
    }

    @Override
    public <T extends java.lang.Record> Optional<T> optional(Class<T> type) {
        return atMostOne(type);
    }

    @Override
    public <T extends java.lang.Record> T single(Class<T> type) {
        return atMostOne(type).orElseThrow(this::noRow);
    }

    @Override
    public <T extends java.lang.Record> RowCounts forEach(Class<T> type, Consumer<? super T> action) {
        return new Run<>(source, type, false).drainTo(action);
    }

    @Override
    public <T extends java.lang.Record> Stream<T> stream(Class<T> type) {
        return new Run<>(source, type, false).stream();
    }

    @Override
    public List<R> list() {
        return all(source.rowType());
    }

    @Override
    public Optional<R> optional() {
        return atMostOne(source.rowType());
    }

    @Override
    public R single() {
        return optional().orElseThrow(this::noRow);
    }

    @Override
    public RowCounts forEach(Consumer<? super R> action) {
        return new Run<>(source, source.rowType(), false).drainTo(action);
    }

    @Override
    public Stream<R> stream() {
        return new Run<>(source, source.rowType(), false).stream();
    }

    @Override
    public RowCounts counts() {
        return latest.get();
    }

    private <T> List<T> all(Class<T> type) {
        return unlessPathIsLost(type, true, run -> {
            List<T> rows = new ArrayList<>();
            run.drainTo(rows::add);
            return rows;
        });
    }

    private <T> Optional<T> atMostOne(Class<T> type) {
        List<T> first =
                unlessPathIsLost(type, false, run -> run.stream().limit(2).toList());
        if (first.size() > 1) {
            throw new IncorrectResultSizeDataAccessException(
                    "%s gave more than one row. Use list, or top(1).".formatted(source.name()), 1);
        }
        return first.stream().findFirst();
    }

    /** Leaving a path out, for a node on it that has been deleted, would answer "no route" where there may be another. */
    private <T> List<T> unlessPathIsLost(Class<T> type, boolean keepsAllRows, Function<Run<T>, List<T>> read) {
        RowSource<R> searched = source;
        for (int search = 1; ; search++) {
            List<T> rows;
            try (Run<T> run = new Run<>(searched, type, keepsAllRows)) {
                rows = read.apply(run);
                StreamColumns columns = source.columns();
                if (run.counts().deletedRows() == 0
                        || !(rows.isEmpty() ? columns.haveNodeLists() : columns.arePaths())) {
                    return rows;
                }
            }
            searched = search < RowSource.SEARCHES ? source.withoutDeletedNodes(rows.isEmpty()) : null;
            if (searched == null && rows.isEmpty()) {
                throw RowSource.pathLost(source.name());
            }
            if (searched == null) {
                return rows;
            }
        }
    }

    private EmptyResultDataAccessException noRow() {
        return new EmptyResultDataAccessException(
                "%s gave no row. Use optional where there may be none.".formatted(source.name()), 1);
    }

    /** One run of the algorithm. It starts with the first row that is asked for, and ends with the last or a failure. */
    private final class Run<T> extends Spliterators.AbstractSpliterator<T> implements AutoCloseable {

        private final LoadedGraph graph = streams.graph();
        private final Class<T> type;
        private final RowSource<R> searched;
        private final RowMapper<T> mapper;
        private final boolean keepsAllRows;

        private Events.@Nullable Activity activity;
        private @Nullable RowReader<T> reader;
        private @Nullable Iterator<T> best;
        private boolean closed;

        Run(RowSource<R> searched, Class<T> type, boolean keepsAllRows) {
            super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
            this.searched = searched;
            this.type = type;
            this.keepsAllRows = keepsAllRows || top > 0;
            StreamColumns columns = source.columns();
            RowMapper<T> stored = new RowMapper<>(
                    type,
                    columns.names(column -> true),
                    columns.nodes(),
                    columns.names(column -> column.kind() == Kind.NODE),
                    conversions);
            ComponentChecks.apply(graph, columns, type, stored.sources());
            NodeKeys keys = graph.keys();
            this.mapper = keys == null ? stored : stored.withKeys(columns.nodes(), keys::keyOf);
            latest = this::counts;
        }

        /** Needs no close, since the last row or a failure ends the run. */
        RowCounts drainTo(Consumer<? super T> action) {
            boolean more = true;
            while (more) {
                more = tryAdvance(action);
            }
            return counts();
        }

        Stream<T> stream() {
            return StreamSupport.stream(this, false).onClose(this::close);
        }

        @Override
        public boolean tryAdvance(Consumer<? super T> action) {
            if (closed) {
                return false;
            }
            if (activity == null) {
                activity = events.start(source.name(), "stream", graph.name());
            }
            boolean advanced = false;
            try {
                T row = nextRow(activity);
                if (row != null) {
                    action.accept(row);
                    advanced = true;
                }
                return advanced;
            } finally {
                if (!advanced) {
                    close();
                }
            }
        }

        private @Nullable T nextRow(Events.Activity observed) {
            try {
                if (top > 0) {
                    best = best == null ? readBest().iterator() : best;
                    return best.hasNext() ? best.next() : null;
                }
                reader = reader == null ? open(0) : reader;
                return reader.next();
            } catch (RuntimeException | Error failure) {
                observed.failedWith(failure);
                throw failure;
            }
        }

        private RowReader<T> open(long limit) {
            RowCall call = searched.check();
            RowQuery query = streams.query(call, mapper.sources(), limit);
            if (!keepsAllRows) {
                return streams.open(query, mapper::map, false);
            }
            KeptRows kept = new KeptRows(source.name(), top);
            kept.requireMayFit(query, type, graph);
            return streams.open(
                    query,
                    (values, origin) -> {
                        kept.add(values);
                        return mapper.map(values, origin);
                    },
                    true);
        }

        RowCounts counts() {
            return reader == null ? NO_ROWS : reader.counts();
        }

        @Override
        public void close() {
            if (closed) {
                return;
            }
            closed = true;
            try {
                if (reader != null) {
                    reader.close();
                }
            } finally {
                if (activity != null) {
                    activity.close();
                }
            }
            if (counts().deletedRows() > 0) {
                log.info("Left out %d rows of graph %s whose nodes have been deleted"
                        .formatted(counts().deletedRows(), graph.name()));
            }
        }

        /** If deleted nodes leave fewer rows than were asked for, the algorithm runs again with a higher limit. */
        private List<T> readBest() {
            for (long limit = top; ; limit = 2 * limit + 1000) {
                try (RowReader<T> attempt = open(limit)) {
                    List<T> rows = Stream.generate(attempt::next)
                            .takeWhile(Objects::nonNull)
                            .limit(top)
                            .toList();
                    attempt.confirmRows();
                    reader = attempt;
                    if (rows.size() == top || rows.size() + attempt.counts().deletedRows() < limit) {
                        return rows;
                    }
                }
            }
        }
    }
}
