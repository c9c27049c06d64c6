package io.github.gdsspring.job;

import io.github.gdsspring.operations.Progress;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A job at one moment. It holds no result and no exception message, since either may quote the data.
 *
 * @param id the id of the run
 * @param name the job's name
 * @param state where it stands
 * @param progress the last report of its calls; null before the first and after the end
 * @param startedAt when it got its lock
 * @param finishedAt null while it runs
 * @param failureType the class name of its failure, if it has one
 */
public record JobStatus(
        String id,
        String name,
        JobState state,
        @Nullable Progress progress,
        Instant startedAt,
        @Nullable Instant finishedAt,
        @Nullable String failureType) {}
