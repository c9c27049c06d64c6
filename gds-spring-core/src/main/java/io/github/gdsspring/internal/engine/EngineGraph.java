package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Cancellation;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;
import org.springframework.dao.DataAccessException;

/**
 * One graph in an engine, from before it is loaded until its drop. Each statement that it runs gets the graph's name as
 * {@code $gdsGraph}, and the id by which GDS reports its progress as {@code $gdsJob}.
 */
public record EngineGraph(
        Engine engine,
        GraphName names,
        Calls calls,
        ServerCapabilities capabilities,
        Reservation memory,
        ProgressWatch progress,
        Set<String> scratchNames) {

    /** The task under which a load reports its progress. */
    public static final String LOADING = "Projection";

    /** The parameter for a procedure's configuration, to which the job id is added. */
    static final String CONFIGURATION = "gdsConfiguration";

    public EngineGraph(
            Engine engine,
            GraphName names,
            Calls calls,
            ServerCapabilities capabilities,
            Reservation memory,
            ProgressWatch progress) {
        this(engine, names, calls, capabilities, memory, progress, ConcurrentHashMap.newKeySet());
    }

    /** Returns the call of a procedure that takes the graph and a configuration. Others may continue it. */
    public static Statement call(String procedure, Map<String, Object> configuration) {
        return Statement.of("CALL " + Identifiers.procedure(procedure) + "($gdsGraph, $gdsConfiguration)")
                .with(CONFIGURATION, configuration);
    }

    /** Runs a quick statement that needs no memory to speak of. */
    public List<Record> read(Statement statement) {
        return calls.list(own(statement));
    }

    /** Runs a statement to its end, and reports its progress under the task's name. */
    public List<Record> run(String task, MemoryHold hold, Statement statement) {
        return run(task, hold, statement, Cancellation.NEVER);
    }

    /** The same for a statement that this cancellation stops too. */
    public List<Record> run(String task, MemoryHold hold, Statement statement, Cancellation also) {
        try (Call call = open(task, hold, Calls.ALL, also)) {
            return call.list(bind(statement, call));
        }
    }

    /** The same for a statement that writes to the database. */
    public List<Record> write(String task, MemoryHold hold, Statement statement) {
        try (Call call = follow(task, hold, calls.write(Cancellation.NEVER))) {
            return call.list(bind(statement, call));
        }
    }

    /** Opens a call for a statement whose records the caller fetches itself, after {@link #bind}. */
    public Call open(String task, MemoryHold hold, long fetchSize, Cancellation also) {
        return follow(task, hold, calls.read(fetchSize, also));
    }

    /** Ties a statement to this graph, whichever graph's call then sends it. */
    public Statement own(Statement statement) {
        return statement.parameters().containsKey("gdsGraph") ? statement : statement.with("gdsGraph", name());
    }

    public Statement bind(Statement statement, Call call) {
        Statement bound = own(statement).with("gdsJob", call.id());
        if (!(statement.parameters().get(CONFIGURATION) instanceof Map<?, ?> given)) {
            return bound;
        }
        Map<Object, Object> configuration = new HashMap<>(given);
        configuration.put("jobId", call.id());
        return bound.with(CONFIGURATION, configuration);
    }

    /** Waits for the memory that an activity needs. Its words are followed by the graph's name, as in "Writing from". */
    public MemoryHold reserve(long bytes, String activity) {
        return memory.hold(bytes, describe(activity));
    }

    public String describe(String activity) {
        return activity + " '" + prefix() + "'";
    }

    /** Returns what the graph holds now, or null if it is not in the catalog. */
    public @Nullable GraphSchema schema() {
        return catalog().schema(name(), cancellation());
    }

    /** Measures the graph, or returns the guess where GDS cannot tell. */
    public long measure(long guessedBytes) {
        return catalog().measure(name(), guessedBytes, cancellation());
    }

    /** Names a graph for the calls of one hold. It shares this one's lease and memory, and is dropped when they have ended. */
    public EngineGraph newScratch(MemoryHold hold) {
        String name = name() + "#" + UUID.randomUUID().toString().substring(0, 8);
        scratchNames.add(name);
        EngineGraph scratch =
                new EngineGraph(engine, new GraphName(prefix(), name), calls, capabilities, memory, progress);
        var unused = hold.released().thenRun(() -> dropScratch(scratch));
        return scratch;
    }

    /** After a fault, it is left to this graph's own drop. */
    private void dropScratch(EngineGraph scratch) {
        try {
            scratch.drop();
            scratchNames.remove(scratch.name());
        } catch (DataAccessException failure) {
            LogFactory.getLog(EngineGraph.class).debug("Could not drop " + scratch.name() + " yet", failure);
        }
    }

    /** Drops the graph if it exists, even after a cancel. */
    public void drop() {
        catalog()
                .drop(
                        Stream.concat(Stream.of(name(), seedName()), scratchNames.stream())
                                .toList(),
                        null);
    }

    /** Returns the name in the catalog. */
    public String name() {
        return names.unique();
    }

    /** Returns the name that the user gave. */
    public String prefix() {
        return names.prefix();
    }

    public Estimates estimates() {
        return new Estimates(calls, capabilities);
    }

    /** Returns what stops every call of this graph. */
    public Cancellation cancellation() {
        return calls.cancellation();
    }

    /** Returns the name of the graph from which an empty one is made. It is left behind only if that fails. */
    String seedName() {
        return name() + "#seed";
    }

    private EngineCatalog catalog() {
        return new EngineCatalog(calls.database());
    }

    private Call follow(String task, MemoryHold hold, Call call) {
        hold.outlast(call);
        progress.follow(task, call);
        return call;
    }
}
