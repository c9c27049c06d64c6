package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.ServerErrors;
import java.util.List;
import java.util.function.Consumer;
import org.neo4j.driver.Record;
import org.springframework.dao.DataAccessException;

/** Reads a statement that collects its rows and returns them in slices of {@code $gdsSlice}, a few slices at a time. */
final class SlicedRead {

    private static final int SLICE_ROWS = 4096;
    private static final int SLICES_PER_FETCH = 4;

    private SlicedRead() {}

    /** Repeats the statement if a write outdates it while it collects, which is before the first slice. */
    static void forEach(Calls calls, Statement statement, Consumer<Record> action) {
        boolean begun = false;
        for (int rereads = 0; ; rereads++) {
            try (Call call = calls.read(SLICES_PER_FETCH, Cancellation.NEVER)) {
                call.start(statement.with("gdsSlice", SLICE_ROWS));
                for (List<Record> slice = call.next(1); !slice.isEmpty(); slice = call.next(1)) {
                    begun = true;
                    action.accept(slice.get(0));
                }
                return;
            } catch (DataAccessException failure) {
                if (begun || rereads == Calls.REREADS || !ServerErrors.isOutdated(failure)) {
                    throw failure;
                }
            }
        }
    }
}
