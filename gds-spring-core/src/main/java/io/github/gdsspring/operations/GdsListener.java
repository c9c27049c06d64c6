package io.github.gdsspring.operations;

import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.publish.PublishSummary;

/** Hears what the library does. Methods are called on the working thread, so keep them short; failures are logged. */
public interface GdsListener {

    /** Called about once a second while a call runs. */
    default void onProgress(Progress progress) {}

    /** Called when the memory guard refuses a job or a step. */
    default void onRejected(AnalyticsRejectedException rejection) {}

    /** Called when the sweeper has dropped a graph, model or pipeline that had lost its lease. */
    default void onOrphanDropped(String name) {}

    /** Called when a result has been stored by {@code replace}, or from computed values. */
    default void onPublished(String graphPrefix, PublishSummary summary) {}
}
