package io.github.gdsspring;

import io.github.gdsspring.internal.graph.Events;
import io.github.gdsspring.internal.graph.GraphNames;
import io.github.gdsspring.internal.graph.OpenGraphs;
import io.github.gdsspring.internal.graph.Servers;
import io.github.gdsspring.internal.mapping.Conversions;
import io.github.gdsspring.internal.run.RunDefaults;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/**
 * What one {@code GdsGraphs} is made of. Only this package sees the whole; it hands each internal class its parts.
 *
 * @param batchConnections the permits of all batch transactions
 */
record Components(
        Servers servers,
        OpenGraphs graphs,
        GraphNames names,
        RunDefaults defaults,
        Events events,
        Conversions conversions,
        Executor background,
        Semaphore batchConnections) {}
