package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;

/** Writes or appends through the library's own batches, where GDS's write mode is not safe to call. */
record StreamedWrite(Publisher publisher, Algorithm algorithm, boolean appends) {

    /** Returns what the write mode's summary would have. A null type or property means what it does for {@link GdsWriter}. */
    Map<String, Value> write(@Nullable String type, @Nullable String property) {
        try (AlgorithmResult source = AlgorithmResult.plan(publisher, algorithm, type, property);
                ClientMemory memory = Replacer.memoryFor(source.layer().name())) {
            ReplaceScope scope = new ReplaceScope(publisher, new Coverages(publisher).ofAlgorithm(source.call()));
            try (RecordedRun run =
                    publisher.admit(Work.of(appends ? "append" : "write", algorithm), source.layer(), scope)) {
                long start = System.nanoTime();
                Result result = source.compute(scope, memory, run);
                Map<String, Value> summary = new HashMap<>(Map.of("computeMillis", millisSince(start)));
                if (type == null) {
                    summary.put("nodeCount", Values.value(result.size()));
                }
                if (publisher
                        .graph()
                        .engineGraph()
                        .capabilities()
                        .has(algorithm.spec().procedure(Mode.STATS))) {
                    summary.putAll(publisher.runner().stats(algorithm));
                }
                start = System.nanoTime();
                PublishSummary stored = store(result, scope, run);
                summary.put("writeMillis", millisSince(start));
                summary.put(
                        type == null ? "nodePropertiesWritten" : "relationshipsWritten",
                        Values.value(
                                type == null
                                        ? (result.size() - stored.deletedRows())
                                                * result.layer().properties().size()
                                        : stored.created()));
                return summary;
            }
        }
    }

    static Value millisSince(long start) {
        return Values.value(Waits.since(start).toMillis());
    }

    private PublishSummary store(Result result, ReplaceScope scope, RecordedRun run) {
        ReplaceOptions ungated = ReplaceOptions.defaults().allowEmpty();
        if (!result.layer().isRelationships()) {
            return new PropertyUpdate(result, scope, ungated, run).apply();
        }
        if (appends) {
            return RelationshipUpdate.append(result, run);
        }
        GdsWriter.requireUnwritten(result.layer(), scope, run);
        return RelationshipUpdate.replace(result, scope, ungated, run);
    }
}
