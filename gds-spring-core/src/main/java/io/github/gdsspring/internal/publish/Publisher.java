package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.rows.RowStreams;
import io.github.gdsspring.internal.run.AlgorithmRunner;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.result.ResultName;
import io.github.gdsspring.internal.store.result.ResultRecord;
import io.github.gdsspring.internal.store.result.ResultRecords;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The parts of one graph that storing uses, and the checks that every verb which stores begins with. */
public record Publisher(
        LoadedGraph graph, OpenGraph open, AlgorithmRunner runner, RowStreams streams, PublishSettings settings) {

    /** Throws if the graph may not store anything. */
    public void requireMayPublish() {
        open.lease().check();
        open.requireNoCallerTransaction();
        graph.requireDatabaseIds("store results");
        if (!open.store().hasSameIdsAs(open.writer())) {
            throw new PublishRefusedException(
                    "The analytics server does not hold a replica of the application's database, so its node ids would name strangers there. Point analytics.gds.connection.uri at a member of the same cluster.");
        }
    }

    /** Checks that a run would touch nobody's data, and returns it. It holds no lock yet, and has written nothing. */
    RecordedRun admit(Work work, Layer layer, ReplaceScope scope) {
        return admit(work, layer, layer.names(), scope);
    }

    RecordedRun admit(Work work, Layer layer, List<ResultName> names, ReplaceScope scope) {
        ProtectedData.requireNoInput(graph.facts().origin(), layer, work);
        ProtectedData.requireNoScopeFilter(layer, scope);
        Store writer = open.writer();
        ResultRecords records = new ResultRecords(writer.calls());
        CompletableFuture<List<ResultRecords.Constraint>> listing = writer.inBackground(records::constraints);
        List<ResultRecord> known = records.read(names);
        List<ResultRecords.Constraint> constraints = writer.await(listing);
        ProtectedData.requireNoMemberships(known);
        ProtectedData.requireUnconstrained(constraints, layer, scope, writer);
        List<ResultName> toAdopt = known.stream()
                .filter(record -> !record.isAdopted()
                        && settings.adopted().contains(record.name().name()))
                .map(ResultRecord::name)
                .toList();
        if (!toAdopt.isEmpty()) {
            records.ensureConstraint(constraints);
            toAdopt.forEach(name -> ResultHistory.adoptOnce(writer, name));
            known = records.read(names);
        }
        List<Ownership.Claim> claims = new Ownership(writer, scope).check(known);
        records.ensureConstraint(constraints);
        return new RecordedRun(this, work, layer, scope, claims);
    }

    int threads() {
        return runner.checks().defaults().threads(graph.engineGraph().capabilities());
    }
}
