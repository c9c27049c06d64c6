package io.github.gdsspring.internal.graph;

import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.operations.GdsListener;
import io.github.gdsspring.operations.GdsObservationContext;
import io.github.gdsspring.operations.GdsObservationContext.Outcome;
import io.github.gdsspring.operations.GdsObservationConvention;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.QueryTimeoutException;

/** Tells listeners and Micrometer what happens. Neither can make a job fail. */
public record Events(List<GdsListener> listeners, ObservationRegistry registry) {

    private static final Log log = LogFactory.getLog(Events.class);

    private static final GdsObservationConvention DEFAULT_CONVENTION = new GdsObservationConvention() {};

    public void tell(Consumer<GdsListener> event) {
        for (GdsListener listener : listeners) {
            try {
                event.accept(listener);
            } catch (RuntimeException failure) {
                log.warn("A GdsListener failed", failure);
            }
        }
    }

    public <T extends @Nullable Object> T observe(String procedure, String mode, String graph, Supplier<T> work) {
        try (Activity activity = start(procedure, mode, graph)) {
            try {
                return work.get();
            } catch (RuntimeException | Error failure) {
                activity.failedWith(failure);
                throw failure;
            }
        }
    }

    /** The same for work that opens something. If an observer then throws, the caller never gets it, so it is closed. */
    public <T> T observeOpening(String procedure, String mode, String graph, Supplier<T> work, Consumer<T> close) {
        AtomicReference<@Nullable T> opened = new AtomicReference<>();
        try {
            return observe(procedure, mode, graph, () -> {
                T made = work.get();
                opened.set(made);
                return made;
            });
        } catch (RuntimeException | Error failure) {
            T lost = opened.get();
            if (lost != null) {
                close.accept(lost);
            }
            throw failure;
        }
    }

    /** Starts observing work that outlives the calling method. */
    public Activity start(String procedure, String mode, String graph) {
        return new Activity(this, new GdsObservationContext(procedure, mode, graph));
    }

    /** Observed work, which succeeded unless it was told of a failure. */
    public static final class Activity implements AutoCloseable {

        private final Events events;
        private final GdsObservationContext context;
        private final Observation observation;
        private final AtomicBoolean stopped = new AtomicBoolean();

        private Activity(Events events, GdsObservationContext context) {
            this.events = events;
            this.context = context;
            this.observation = Observation.createNotStarted(null, DEFAULT_CONVENTION, () -> context, events.registry())
                    .start();
        }

        public void failedWith(Throwable failure) {
            context.setOutcome(outcome(failure));
            if (failure instanceof AnalyticsRejectedException rejection) {
                events.tell(listener -> listener.onRejected(rejection));
            }
        }

        @Override
        public void close() {
            if (stopped.compareAndSet(false, true)) {
                if (context.getOutcome() == Outcome.UNKNOWN) {
                    context.setOutcome(Outcome.SUCCESS);
                }
                observation.stop();
            }
        }

        private static Outcome outcome(Throwable failure) {
            if (failure instanceof AnalyticsRejectedException) {
                return Outcome.REJECTED;
            }
            if (failure instanceof AnalyticsCancelledException) {
                return Outcome.CANCELLED;
            }
            return failure instanceof QueryTimeoutException ? Outcome.TIMEOUT : Outcome.ERROR;
        }
    }
}
