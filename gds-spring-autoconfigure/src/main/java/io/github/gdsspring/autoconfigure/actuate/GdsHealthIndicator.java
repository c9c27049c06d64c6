package io.github.gdsspring.autoconfigure.actuate;

import io.github.gdsspring.error.PluginMissingException;
import io.github.gdsspring.error.PluginNotAllowedException;
import io.github.gdsspring.operations.GdsOperations;
import io.github.gdsspring.operations.ServerInfo;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.PermissionDeniedDataAccessException;
import org.springframework.dao.TransientDataAccessResourceException;

/** Says whether GDS can be called, and if not, why. It never repeats an exception's message. */
final class GdsHealthIndicator implements HealthIndicator {

    private static final Log log = LogFactory.getLog(GdsHealthIndicator.class);

    private final GdsOperations operations;
    private final Duration patience;
    private final SimpleAsyncTaskExecutor executor = new SimpleAsyncTaskExecutor("gds-health-");

    GdsHealthIndicator(GdsOperations operations, Duration patience) {
        this.operations = operations;
        this.patience = patience;
        executor.setDaemon(true);
    }

    @Override
    public Health health() {
        // The driver waits half a minute for a server that is silent, which is longer than any probe.
        Future<ServerInfo> answer = executor.submit(operations::serverInfo);
        try {
            ServerInfo server = answer.get(patience.toNanos(), TimeUnit.NANOSECONDS);
            return Health.up()
                    .withDetail("version", server.gdsVersion())
                    .withDetail("licensed", server.licensed())
                    .withDetail("heapBytes", server.heapBytes())
                    .withDetail("processors", server.processors())
                    .build();
        } catch (ExecutionException failure) {
            return down(Objects.requireNonNull(failure.getCause()));
        } catch (TimeoutException silence) {
            return down(silence);
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return Health.unknown().build();
        } finally {
            answer.cancel(true);
        }
    }

    private static Health down(Throwable failure) {
        log.warn("The GDS health check failed: " + failure);
        return Health.down()
                .withDetail("reason", reason(failure))
                .withDetail("error", failure.getClass().getName())
                .build();
    }

    private static String reason(Throwable failure) {
        if (failure instanceof PluginMissingException) {
            return "plugin-missing";
        }
        if (failure instanceof PluginNotAllowedException) {
            return "plugin-not-allowed";
        }
        if (failure instanceof PermissionDeniedDataAccessException) {
            return "access-denied";
        }
        boolean unreachable = failure instanceof TransientDataAccessResourceException
                || failure instanceof DataAccessResourceFailureException
                || failure instanceof TimeoutException;
        return unreachable ? "server-down" : "other";
    }
}
