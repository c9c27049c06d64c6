package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.internal.column.ClientMemory;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.store.result.NodeReads;
import io.github.gdsspring.internal.store.result.ResultName;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.CommunityNodesSummary;
import io.github.gdsspring.publish.Computed;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.StoredResult;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The verbs that store through the library's own batches. Each checks the owner, computes, and hands the result to an update,
 * which compares, passes the gates, writes and records. A null type means node properties; a null property one that GDS names.
 */
public record Replacer(Publisher publisher) {

    public PublishSummary replace(
            Algorithm algorithm, @Nullable String type, @Nullable String property, ReplaceOptions options) {
        publisher.requireMayPublish();
        try (AlgorithmResult source = AlgorithmResult.plan(publisher, algorithm, type, property);
                ClientMemory memory = memoryFor(source.layer().name())) {
            ReplaceScope scope = ReplaceScope.toReplace(publisher, coverages().ofAlgorithm(source.call()), options);
            PublishSummary summary;
            try (RecordedRun run = publisher.admit(Work.of("replace", algorithm), source.layer(), scope)) {
                summary = update(source.compute(scope, memory, run), scope, options, run);
            }
            return announce(summary);
        }
    }

    public CommunityNodesSummary replace(Algorithm algorithm, CommunityNodes nodes, ReplaceOptions options) {
        publisher.requireMayPublish();
        ProtectedData.requireNoInput(publisher.graph().facts().origin(), nodes, options);
        try (AlgorithmResult source = AlgorithmResult.plan(publisher, algorithm, null, nodes.label());
                ClientMemory memory = memoryFor(nodes.label())) {
            if (source.layer().communities().isEmpty()) {
                throw new InvalidOptionException(
                        "%s does not put each node into one community, so there are no community nodes to store. Store it as a property."
                                .formatted(algorithm.spec().procedure()));
            }
            ReplaceScope scope = ReplaceScope.toReplace(publisher, coverages().ofAlgorithm(source.call()), options);
            Layer links = Layer.of(nodes.relationshipType(), List.of());
            List<ResultName> names =
                    List.of(links.names().get(0), new ResultName(StoredResult.Kind.COMMUNITY_NODES, nodes.label()));
            CommunityNodesSummary summary;
            try (RecordedRun run = publisher.admit(Work.of("replace", algorithm), links, names, scope)) {
                summary = new CommunityNodeUpdate(source.compute(scope, memory, run), nodes, scope, run).apply(options);
            }
            announce(summary.relationships());
            return summary;
        }
    }

    public PublishSummary replace(Computed values, ReplaceOptions options) {
        return withResult(values, all -> {
            NodeSet named = NodeSet.of(all.sources());
            Coverage coverage = coverages().ofComputed(named);
            ReplaceScope scope = ReplaceScope.toReplace(publisher, coverage, options);
            NodeSet admitted = options.onlyLabels().isEmpty()
                    ? named
                    : new NodeReads(publisher.open().writer()).withLabel(named, options.onlyLabels());
            long outside = admitted.andNot(scope.nodes()).size();
            if (outside > 0) {
                throw new NodeNotInGraphException(
                        "%d of the nodes that are given values are not in the graph '%s', so a later run would never clear them. Leave them out, or widen the scope in ReplaceOptions."
                                .formatted(outside, publisher.graph().prefix()));
            }
            try (RecordedRun run = admit("replace", all.layer(), scope)) {
                return update(admitted.size() == named.size() ? all : all.at(admitted), scope, options, run);
            }
        });
    }

    /** Stores computed values at the nodes that they name, and clears nothing. */
    public PublishSummary write(Computed values, boolean appends) {
        return withResult(values, result -> {
            ReplaceScope scope = new ReplaceScope(publisher, Coverage.of(NodeSet.of(result.sources())));
            try (RecordedRun run = admit(appends ? "append" : "write", result.layer(), scope)) {
                if (!result.layer().isRelationships()) {
                    return new PropertyUpdate(
                                    result, scope, ReplaceOptions.defaults().allowEmpty(), run)
                            .apply();
                }
                if (!appends) {
                    GdsWriter.requireUnwritten(result.layer(), scope, run);
                }
                return RelationshipUpdate.append(result, run);
            }
        });
    }

    private PublishSummary withResult(Computed values, Function<Result, PublishSummary> store) {
        publisher.requireMayPublish();
        ComputedRows rows = new ComputedRows(values, publisher.settings().conversions());
        try (ClientMemory memory = memoryFor(rows.layer().name())) {
            return announce(store.apply(rows.resolve(publisher.open().writer(), memory)));
        }
    }

    private RecordedRun admit(String verb, Layer layer, ReplaceScope scope) {
        return publisher.admit(new Work(verb, Work.COMPUTED, layer.communities().keySet(), null), layer, scope);
    }

    private static PublishSummary update(Result result, ReplaceScope scope, ReplaceOptions options, RecordedRun run) {
        return result.layer().isRelationships()
                ? RelationshipUpdate.replace(result, scope, options, run)
                : new PropertyUpdate(result, scope, options, run).apply();
    }

    /** Called after the lock has been given up, since a listener may store something itself. */
    private PublishSummary announce(PublishSummary summary) {
        publisher
                .settings()
                .events()
                .tell(listener -> listener.onPublished(publisher.graph().prefix(), summary));
        return summary;
    }

    private Coverages coverages() {
        return new Coverages(publisher);
    }

    static ClientMemory memoryFor(String name) {
        return new ClientMemory("Storing '%s'".formatted(name), "store fewer rows at a time");
    }
}
