package io.github.gdsspring.publish;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The record that the database keeps of one stored result.
 *
 * @param name the node property, relationship type or label
 * @param labels the nodes with one of these labels hold the result, and may be overwritten
 * @param finished false while a run is writing, and from an interrupted run until its scope is run again
 * @param unfinishedScopes the scopes of those runs
 * @param lastRun null if the result has only been adopted
 */
public record StoredResult(
        String name,
        Kind kind,
        List<String> labels,
        boolean finished,
        List<String> unfinishedScopes,
        @Nullable Run lastRun) {

    /** What a result's name names. */
    public enum Kind {
        PROPERTY,
        RELATIONSHIPS,
        COMMUNITY_NODES
    }

    /**
     * The latest run that stored the result. One that was refused, or failed before it wrote, is not recorded.
     *
     * @param job the name of its {@code GdsJobs} job or {@code @SchedulerLock}, if it had one
     * @param graph the prefix under which its graph was projected
     * @param verb {@code replace}, {@code write} or {@code append}
     * @param procedure the algorithm, such as {@code gds.pageRank}, or {@code computed}
     * @param scope its scope, in words
     * @param finishedAt null unless it has finished
     * @param shape null unless it has finished
     */
    public record Run(
            String application,
            @Nullable String job,
            String graph,
            String verb,
            String procedure,
            String scope,
            Instant startedAt,
            @Nullable Instant finishedAt,
            @Nullable Shape shape) {}
}
