package io.github.gdsspring.internal.engine;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.store.RelationshipSurvey;
import io.github.gdsspring.internal.store.StoreSurvey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/**
 * One graph in the engine, from before it is loaded until its drop. Each statement that it runs gets the graph's name as
 * {@code $gdsGraph}, and the id by which GDS reports its progress as {@code $gdsJob}.
 */
public abstract class EngineGraph {

    /** The task under which a load reports its progress. */
    public static final String LOADING = "Projection";

    /** The parameter for a procedure's configuration, to which the job id is added. */
    static final String CONFIGURATION = "gdsConfiguration";

    private final GraphName name;
    private final Calls calls;
    private final ServerCapabilities capabilities;
    private final Reservation memory;
    private final ProgressWatch progress;
    private final EngineCatalog catalog;
    private final Set<String> companions = ConcurrentHashMap.newKeySet();

    protected EngineGraph(
            GraphName name, Calls calls, ServerCapabilities capabilities, Reservation memory, ProgressWatch progress) {
        this.name = name;
        this.calls = calls;
        this.capabilities = capabilities;
        this.memory = memory;
        this.progress = progress;
        this.catalog = new EngineCatalog(calls.database());
    }

    /** Returns the call of a procedure that takes the graph and a configuration. Others may continue it. */
    public static Statement call(String procedure, Map<String, Object> configuration) {
        return Statement.of("CALL " + Identifiers.procedure(procedure) + "($gdsGraph, $gdsConfiguration)")
                .with(CONFIGURATION, configuration);
    }

    /** Loads labels and types as they are stored, and returns a row with the counts. */
    public abstract Record loadNatively(StoreSurvey survey, int threads, MemoryHold hold);

    /** Tells whether a concurrent write has spoilt a native load. The weights are surveyed only if there is doubt. */
    public abstract boolean wasSpoiltByWrite(
            StoreSurvey survey, Supplier<RelationshipSurvey> weights, int threads, MemoryHold hold);

    /** Tells whether a native load has summed a weight to 0 because its relationship was being deleted. */
    public abstract boolean hasSumOfDeletedWeight(String type, String weight, String storedProperty, MemoryHold hold);

    /**
     * Runs a query whose need for memory is unknown. The hold grows with it, and it is stopped before it does harm.
     *
     * @param capped whether the hold already pays for as many rows as the query may load
     */
    public abstract List<Record> runUnpriced(Statement statement, MemoryHold hold, boolean capped);

    /** Runs a quick statement that needs no memory to speak of. */
    public final List<Record> read(Statement statement) {
        return calls.list(statement.with("gdsGraph", name()));
    }

    /** Runs a statement to its end, and reports its progress under the task's name. */
    public final List<Record> run(String task, MemoryHold hold, Statement statement) {
        return run(task, hold, statement, Cancellation.NEVER);
    }

    /** The same for a statement that this cancellation stops too. */
    public final List<Record> run(String task, MemoryHold hold, Statement statement, Cancellation also) {
        try (Call call = open(task, hold, Calls.ALL, also)) {
            return call.list(bind(statement, call));
        }
    }

    /** The same for a statement that writes to the database. */
    public final List<Record> write(String task, MemoryHold hold, Statement statement) {
        try (Call call = follow(task, hold, calls.write(Cancellation.NEVER))) {
            return call.list(bind(statement, call));
        }
    }

    /** Opens a call for a statement whose records the caller fetches itself, after {@link #bind}. */
    public final Call open(String task, MemoryHold hold, long fetchSize, Cancellation also) {
        return follow(task, hold, calls.read(fetchSize, also));
    }

    public final Statement bind(Statement statement, Call call) {
        Statement bound = statement.with(Map.of("gdsGraph", name(), "gdsJob", call.id()));
        if (!(statement.parameters().get(CONFIGURATION) instanceof Map<?, ?> given)) {
            return bound;
        }
        Map<Object, Object> configuration = new HashMap<>(given);
        configuration.put("jobId", call.id());
        return bound.with(CONFIGURATION, configuration);
    }

    /** Waits for the memory that an activity needs. Its words are followed by the graph's name, as in "Writing from". */
    public final MemoryHold reserve(long bytes, String activity) {
        return memory.hold(bytes, describe(activity));
    }

    public final String describe(String activity) {
        return activity + " '" + prefix() + "'";
    }

    /** Returns what the graph holds now, or null if it is not in the catalog. */
    public final @Nullable GraphSchema schema() {
        return catalog.schema(name(), cancellation());
    }

    /** Measures the graph, or returns the guess where GDS cannot tell. */
    public final long measure(long guessedBytes) {
        return catalog.measure(name(), guessedBytes, cancellation());
    }

    /** Drops the graph if it exists, even after a cancel. */
    public final void drop() {
        catalog.drop(name(), null);
        companions.forEach(companion -> catalog.drop(companion, null));
    }

    /** Returns the name in the catalog. */
    public final String name() {
        return name.unique();
    }

    /** Returns the name that the user gave. */
    public final String prefix() {
        return name.prefix();
    }

    public final ServerCapabilities capabilities() {
        return capabilities;
    }

    public final Reservation memory() {
        return memory;
    }

    public final ProgressWatch progress() {
        return progress;
    }

    public final Estimates estimates() {
        return new Estimates(calls, capabilities);
    }

    /** Returns what stops every call of this graph. */
    public final Cancellation cancellation() {
        return calls.cancellation();
    }

    protected final Calls calls() {
        return calls;
    }

    /** Runs work that makes a second graph of the given name, and drops that: at once or, on a failure, with this one. */
    final void withCompanion(String purpose, Consumer<String> work) {
        String companion = name() + "#" + purpose;
        companions.add(companion);
        work.accept(companion);
        catalog.drop(companion, null);
        companions.remove(companion);
    }

    private Call follow(String task, MemoryHold hold, Call call) {
        hold.outlast(call);
        progress.follow(task, call);
        return call;
    }
}
