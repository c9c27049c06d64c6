package io.github.gdsspring.internal.rows;

import io.github.gdsspring.internal.graph.HeldGraph;
import io.github.gdsspring.internal.memory.Reservation;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Errors;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.springframework.dao.DataAccessException;

/** Runs an algorithm and reads its rows a chunk at a time. */
final class ChunkReader implements AutoCloseable {

    /** Fewer than in a chunk, since they may hold lists of unknown length, such as paths. */
    private static final int MOST_PLAIN_ROWS = 2048;

    private final AlgorithmCall algorithm;
    private final RowQuery query;
    private final int chunksPerFetch;
    private final Runnable beside;
    private final HeldGraph graph;
    private final Reservation.Hold hold;

    private Reservation.@Nullable Hold resultHold;
    private @Nullable Call call;
    private boolean exhausted;

    /** The step beside the algorithm is taken once the rows have their memory, so that it gets only what is left. */
    ChunkReader(AlgorithmCall algorithm, RowQuery query, int chunksPerFetch, Runnable beside) {
        this.chunksPerFetch = chunksPerFetch;
        this.beside = beside;
        this.algorithm = algorithm;
        this.query = query;
        this.graph = algorithm.graph().held();
        this.hold = algorithm.hold();
    }

    @Nullable
    Chunk next() {
        return algorithm.explained(() -> call == null ? first() : read(call));
    }

    @Override
    public void close() {
        endCall();
        hold.close();
    }

    private @Nullable Chunk first() {
        algorithm.inspectValues(hold);
        OptionalLong bytes = query.chunkedBytes();
        resultHold = bytes.isEmpty() ? null : graph.reservation().tryHold(bytes.getAsLong());
        if (resultHold != null) {
            try {
                Call chunked = open(chunksPerFetch);
                resultHold.outlast(chunked);
                chunked.start(query.inChunks(chunked.id()));
                beside.run();
                return read(chunked);
            } catch (DataAccessException failure) {
                // The server's limit on one transaction can be below the budget.
                if (!Errors.isTransactionTooLarge(failure)) {
                    throw failure;
                }
                endCall();
            }
        }
        Call plain = open((long) chunksPerFetch * plainRows());
        plain.start(query.oneByOne(plain.id()));
        return read(plain);
    }

    private Call open(long fetchSize) {
        call = graph.open(algorithm.procedure(), hold, fetchSize, () -> {});
        return call;
    }

    private @Nullable Chunk read(Call from) {
        int count = resultHold != null ? 1 : plainRows();
        List<Record> records = exhausted ? List.of() : from.next(count);
        exhausted = records.size() < count;
        if (records.isEmpty()) {
            return null;
        }
        return resultHold != null ? Chunk.ofRecord(records.get(0)) : Chunk.ofRows(records);
    }

    private int plainRows() {
        return Math.min(MOST_PLAIN_ROWS, query.rowsPerChunk());
    }

    private void endCall() {
        if (call != null) {
            call.close();
        }
        if (resultHold != null) {
            resultHold.close();
            resultHold = null;
        }
    }
}
