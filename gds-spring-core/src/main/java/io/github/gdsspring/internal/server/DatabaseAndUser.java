package io.github.gdsspring.internal.server;

import org.jspecify.annotations.Nullable;

/**
 * Where a graph lives: the catalog is kept by database and user.
 *
 * @param database null for the user's home database
 * @param user null for the connected user
 */
public record DatabaseAndUser(
        @Nullable String database, @Nullable String user) {}
