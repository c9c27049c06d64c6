package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.graph.Events;
import io.github.gdsspring.internal.mapping.Conversions;
import java.util.Set;
import java.util.concurrent.Semaphore;

/**
 * What all graphs of an instance share when they store results.
 *
 * @param connections one permit for each write transaction that the connection pool has room for
 * @param adopted the names that are adopted before they are first stored
 */
public record PublishSettings(
        Conversions conversions, Events events, Semaphore connections, Set<String> adopted, MappedEntities entities) {}
