package io.github.gdsspring.internal.engine;

import io.github.gdsspring.error.AlgorithmUnavailableException;
import io.github.gdsspring.error.ConcurrencyLimitException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.operations.ServerInfo;
import java.util.Map;

/**
 * What a server offers, asked of the server itself and never inferred from a version number.
 *
 * @param procedures the Cypher type of each column of each GDS procedure
 */
public record ServerCapabilities(ServerInfo info, Map<String, Map<String, String>> procedures) {

    private static final int UNLICENSED_CONCURRENCY = 4;

    public boolean has(String procedure) {
        return procedures.containsKey(procedure);
    }

    /** Returns the columns of a procedure, or throws if the server lacks it. */
    public Map<String, String> require(String procedure) {
        Map<String, String> columns = procedures.get(procedure);
        if (columns == null) {
            String nearest = Spelling.nearest(procedure, procedures.keySet());
            throw new AlgorithmUnavailableException("GDS %s on this server has no procedure %s. %s"
                    .formatted(
                            info.gdsVersion(),
                            procedure,
                            nearest == null
                                    ? "A newer GDS may."
                                    : "A newer GDS may; the nearest here is " + nearest + "."));
        }
        return columns;
    }

    /** GDS's own default is 4 even on fewer cores, where it is several times slower. */
    public int defaultConcurrency() {
        return info.licensed() ? info.processors() : Math.min(info.processors(), UNLICENSED_CONCURRENCY);
    }

    public void requireLicensed(long concurrency) {
        if (!info.licensed() && concurrency > UNLICENSED_CONCURRENCY) {
            throw new ConcurrencyLimitException(
                    "A concurrency of %d needs a GDS Enterprise licence; without one the limit is %d. Lower the option, or analytics.gds.concurrency."
                            .formatted(concurrency, UNLICENSED_CONCURRENCY));
        }
    }
}
