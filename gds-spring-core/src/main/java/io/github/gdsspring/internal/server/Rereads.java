package io.github.gdsspring.internal.server;

import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/** Repeats a read that the server gave up because a node was rearranged under it, as at its 50th relationship. */
public final class Rereads {

    private static final Log log = LogFactory.getLog(Rereads.class);

    private static final int ATTEMPTS = 10;

    private Rereads() {}

    /** Runs the read, and before each repeat undoes what it may have left. */
    public static <T> T untilCurrent(Supplier<T> read, Runnable undo) {
        for (int attempt = 1; ; attempt++) {
            try {
                return read.get();
            } catch (DataAccessException failure) {
                if (attempt == ATTEMPTS || !Errors.hasCode(failure, "Outdated")) {
                    throw failure;
                }
                log.info("A write has outdated what a query was reading, so it runs again");
                undo.run();
            }
        }
    }
}
