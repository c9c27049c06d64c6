package io.github.gdsspring.internal.engine.plugin;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.Engine;
import io.github.gdsspring.internal.engine.EngineCatalog;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.MemoryClaim;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.Lease;
import io.github.gdsspring.internal.server.Transactions;
import io.github.gdsspring.internal.store.RelationshipSurvey;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.operations.GdsStatus;
import io.github.gdsspring.operations.Progress;
import io.github.gdsspring.operations.ServerInfo;
import io.github.gdsspring.projection.GraphSize;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Record;

/** GDS as a plugin of the database server, whose heap the graphs of all instances share. */
public final class PluginEngine implements Engine {

    private final Database database;
    private final EngineCatalog catalog;
    private final PluginProbe probe;
    private final SharedBudget budget;

    public PluginEngine(Database database) {
        this.database = database;
        this.catalog = new EngineCatalog(database);
        this.probe = new PluginProbe(database);
        this.budget = new SharedBudget(catalog, new Transactions(database));
    }

    @Override
    public Database database() {
        return database;
    }

    @Override
    public ServerInfo info(Cancellation cancellation) {
        return probe.info(cancellation);
    }

    @Override
    public ServerCapabilities capabilities(Cancellation cancellation) {
        return probe.capabilities(cancellation);
    }

    @Override
    public MemoryClaim claim(String name, Lease lease) {
        return budget.claim(name, lease);
    }

    @Override
    public Record loadNatively(EngineGraph graph, StoreSurvey survey, int threads, MemoryHold hold) {
        return graph.run(EngineGraph.LOADING, hold, NativeProjection.of(survey, threads))
                .get(0);
    }

    @Override
    public boolean isSpoilt(
            EngineGraph graph, StoreSurvey survey, Supplier<RelationshipSurvey> stored, int threads, MemoryHold hold) {
        return new ConcurrentWriteChecks(graph, survey, threads, hold).findDamage(stored);
    }

    @Override
    public List<Record> runUnpriced(EngineGraph graph, Statement statement, MemoryHold hold, boolean capped) {
        // Has the server plan the statement that terminates a call, so that it is quick when the heap is filling.
        new Transactions(database).terminateCall("");
        return new HeapWatch(graph, hold, capped, () -> probe.tenuredBytes(graph.cancellation())).run(statement);
    }

    @Override
    public List<GdsStatus.Graph> list(Function<String, @Nullable Progress> progressOf, Cancellation cancellation) {
        Ledger now = budget.read(cancellation);
        Map<String, GraphSize> sizes = new HashMap<>();
        Map<String, GdsStatus.Graph> graphs = new TreeMap<>();
        for (EngineCatalog.Entry graph : now.graphs()) {
            sizes.put(graph.name(), graph.size());
            long bytes = now.unleasedBytes().getOrDefault(graph.name(), 0L);
            graphs.put(
                    graph.name(),
                    new GdsStatus.Graph(graph.name(), graph.database(), null, graph.size(), bytes, 0, null));
        }
        for (Transactions.Listed lease : now.leases()) {
            String name = lease.graph();
            String owner = lease.owner().application() + "/" + lease.owner().instance();
            GdsStatus.Graph leased = new GdsStatus.Graph(
                    name,
                    lease.database(),
                    owner,
                    sizes.get(name),
                    lease.reservedBytes(),
                    lease.wantedBytes(),
                    progressOf.apply(name));
            graphs.merge(
                    name,
                    leased,
                    (known, next) -> known.owner() != null && known.bytes() > next.bytes() ? known : next);
        }
        return List.copyOf(graphs.values());
    }

    @Override
    public List<Droppable> sweepable(Cancellation cancellation) {
        ServerCapabilities offered = capabilities(cancellation);
        List<Droppable> all = new ArrayList<>();
        for (EngineCatalog.Entry graph : Database.await(catalog.graphs(), cancellation)) {
            all.add(new Droppable("graph", graph.name(), () -> catalog.drop(List.of(graph.name()), graph.database())));
        }
        if (offered.has("gds.model.list") && offered.has("gds.pipeline.list")) {
            catalog.models(cancellation)
                    .forEach(name -> all.add(new Droppable("model or pipeline", name, () -> catalog.dropModel(name))));
        }
        return all;
    }
}
