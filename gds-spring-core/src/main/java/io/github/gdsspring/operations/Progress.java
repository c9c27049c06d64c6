package io.github.gdsspring.operations;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How far a call has come.
 *
 * @param graphName the graph that it runs on
 * @param task what is being done, in GDS's words where it reports any
 * @param percent from 0 to 100; null when GDS does not know
 * @param elapsed the time since the call began
 */
public record Progress(
        String graphName, String task, @Nullable Double percent, Duration elapsed) {}
