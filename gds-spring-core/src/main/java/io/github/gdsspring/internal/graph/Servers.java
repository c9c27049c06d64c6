package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.DatabaseAndUser;
import io.github.gdsspring.internal.server.Server;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The servers of one {@code GdsGraphs}: the one that runs GDS, and the one that stores results, if that is another. */
public final class Servers {

    private final Server analytics;
    private final Server writer;
    private final Supplier<DatabaseAndUser> selection;
    private final Function<Database, Engine> newEngine;
    private final Map<DatabaseAndUser, Engine> engines = new ConcurrentHashMap<>();

    public Servers(
            Server analytics,
            Server writer,
            Supplier<DatabaseAndUser> selection,
            Function<Database, Engine> newEngine) {
        this.analytics = analytics;
        this.writer = writer;
        this.selection = selection;
        this.newEngine = newEngine;
    }

    /** Returns the engine of the database and user that are selected on this thread. */
    public Engine currentEngine() {
        return engines.computeIfAbsent(selection.get(), selected -> newEngine.apply(new Database(analytics, selected)));
    }

    /** Tells whether the calling thread is inside a Neo4j transaction that may have written. */
    public boolean isCallerWriting() {
        return writer.isCallerWriting() || analytics.isCallerWriting();
    }

    /** Returns the database that results are stored in. */
    Database writerFor(Engine engine) {
        return new Database(writer, engine.database().selection());
    }

    /** Returns the engine's database and, if it is another server's, the writer's. */
    List<Database> databasesOf(Engine engine) {
        return Stream.of(engine.database(), writerFor(engine)).distinct().toList();
    }
}
