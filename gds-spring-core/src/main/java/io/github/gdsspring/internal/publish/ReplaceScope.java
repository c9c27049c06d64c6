package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.graph.GraphOrigin;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.internal.store.DatabaseNames;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.StoreSurvey;
import io.github.gdsspring.internal.store.result.NodeReads;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;
import io.github.gdsspring.publish.ReplaceOptions;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.DigestUtils;

/** The stored nodes that one run may change: what its result covers in the graph, narrowed and widened by its options. */
final class ReplaceScope {

    private final LoadedGraph graph;
    private final Store writer;
    private final Coverage coverage;
    private final ReplaceOptions options;

    private @Nullable NodeSet graphNodes;

    /** Takes the scope as it is, for a verb that clears nothing. */
    ReplaceScope(Publisher publisher, Coverage coverage) {
        this(publisher, coverage, ReplaceOptions.defaults());
    }

    private ReplaceScope(Publisher publisher, Coverage coverage, ReplaceOptions options) {
        this.graph = publisher.graph();
        this.writer = publisher.open().writer();
        this.coverage = coverage;
        this.options = options;
    }

    /** Throws if the options name what the database lacks, or if the scope would be a guess. */
    static ReplaceScope toReplace(Publisher publisher, Coverage coverage, ReplaceOptions options) {
        String narrowedBy = publisher.graph().facts().origin().narrowedBy();
        if (narrowedBy != null && coverage.named().isEmpty() && options.scopes().isEmpty() && !options.keepsOthers()) {
            throw new PublishRefusedException(
                    "The graph '%s' was made by %s, so it may leave out nodes that hold an earlier result. Nothing was written. Pass ReplaceOptions.defaults() with keepOthers() to leave them alone, with scope(label, filter) to clear those of this job's tenant, or with scope(label) to clear them all, whoever stored them."
                            .formatted(publisher.graph().prefix(), narrowedBy));
        }
        Coverage meant = coverage;
        if (!coverage.isCertain()
                && !(options.onlyLabels().isEmpty() && options.scopes().isEmpty())) {
            meant = options.onlyLabels().isEmpty()
                    ? Coverage.of(new NodeSet())
                    : new Coverage(coverage.nodes(), null, List.of(), coverage.selector(), true);
        } else if (!coverage.isCertain() && options.allowsEmpty()) {
            throw new InvalidOptionException(
                    "The result is empty and the graph has several labels, so it is not clear whose results to clear. Name the label in ReplaceOptions.only or scope.");
        }
        ReplaceScope scope = new ReplaceScope(publisher, meant, options);
        scope.checkNames();
        return scope;
    }

    /** Tells whether a node of the result is to be stored. */
    boolean admits(long node) {
        return options.onlyLabels().isEmpty() || graphNodes().contains(node);
    }

    /** Returns an upper bound of the graph's nodes in scope, without listing them for that. */
    long mostSources() {
        return graphNodes != null || !options.onlyLabels().isEmpty()
                ? graphNodes().size()
                : graph.size().nodeCount();
    }

    NodeSet graphNodes() {
        if (graphNodes == null) {
            NodeSet covered = coverage.nodes().get();
            graphNodes = options.onlyLabels().isEmpty()
                    ? covered
                    : new NodeReads(writer).withLabel(covered, options.onlyLabels());
        }
        return graphNodes;
    }

    /** Returns all nodes in scope. The stated ones are read anew each time, since they can change. */
    NodeSet nodes() {
        return graphNodes().or(stated());
    }

    /** The same, given the nodes that have a result. Most results have them all, and the graph then need not be asked. */
    NodeSet nodes(NodeSet withResult) {
        if (graphNodes == null
                && withResult.size() == graph.size().nodeCount()
                && options.onlyLabels().isEmpty()) {
            graphNodes = withResult;
        }
        return nodes().or(withResult);
    }

    /** Returns the labels that the run names itself: those of its projection, and of its options. */
    Set<String> namedLabels() {
        Set<String> labels = new TreeSet<>(options.onlyLabels());
        if (labels.isEmpty() && coverage.labels() != null) {
            labels.addAll(coverage.labels());
        }
        options.scopes().forEach(selection -> labels.add(selection.label()));
        return labels;
    }

    /** Tells whether each node in scope has one of the {@link #namedLabels}. */
    boolean isWithinNamedLabels() {
        return coverage.labels() != null || !options.onlyLabels().isEmpty();
    }

    /** Returns the labels of which every stored node is in scope. */
    Set<String> wholeLabels() {
        Set<String> labels = new HashSet<>();
        if (graph.facts().origin().narrowedBy() == null && coverage.labels() != null) {
            labels.addAll(coverage.labels());
            labels.removeIf(label ->
                    !options.onlyLabels().isEmpty() && !options.onlyLabels().contains(label));
        }
        options.scopes().stream()
                .filter(selection -> selection.filters().isEmpty())
                .forEach(selection -> labels.add(selection.label()));
        return labels;
    }

    /** Returns the stated scopes that take only some nodes of their label, such as a tenant's. */
    List<NodeSelection> filtered() {
        return options.scopes().stream()
                .filter(selection -> !selection.filters().isEmpty())
                .toList();
    }

    /** Tells whether nothing can be written, since the result is empty and it is not known what it is about. */
    boolean isUncertain() {
        return !coverage.isCertain();
    }

    /** Returns the scope in words, which are the same each time that a job runs and differ between tenants. */
    String describe() {
        if (!options.scopes().isEmpty()) {
            return options.scopes().stream().map(ReplaceScope::describe).collect(Collectors.joining("; "));
        }
        GraphOrigin origin = graph.facts().origin();
        String only = options.onlyLabels().isEmpty() ? "" : ", only " + String.join(", ", options.onlyLabels());
        String selection = origin.narrowedBy() == null && coverage.named().isEmpty()
                ? ""
                : ", selection "
                        + digestOf(origin.description(), coverage.named()).substring(0, 8);
        return "the graph '" + graph.prefix() + "'" + only + selection;
    }

    /** Returns a text that differs between runs that select different nodes. */
    String digest() {
        return digestOf(
                graph.facts().origin().description(),
                namedLabels(),
                coverage.named(),
                coverage.selector(),
                options.scopes());
    }

    private static String digestOf(Object... parts) {
        return DigestUtils.md5DigestAsHex(List.of(parts).toString().getBytes(StandardCharsets.UTF_8));
    }

    private static String describe(NodeSelection selection) {
        return selection.filters().stream()
                .map(filter -> "%s %s %s"
                        .formatted(
                                filter.property(),
                                filter.operator()
                                        .name()
                                        .toLowerCase(Locale.ROOT)
                                        .replace('_', ' '),
                                filter.value()))
                .reduce((one, other) -> one + " and " + other)
                .map(filters -> selection.label() + " with " + filters)
                .orElse(selection.label());
    }

    private NodeSet stated() {
        return new NodeReads(writer).select(options.scopes());
    }

    /** A label that the projection names has been checked already, and may be an optional one that nothing has yet. */
    private void checkNames() {
        Collection<String> projected = graph.facts().origin().labels().values();
        List<String> labels = Stream.concat(
                        options.onlyLabels().stream(), options.scopes().stream().map(NodeSelection::label))
                .filter(label -> label.equals(Projection.ALL) || !projected.contains(label))
                .toList();
        if (!labels.isEmpty()) {
            DatabaseNames names = writer.names();
            labels.forEach(
                    label -> names.require(NameKind.LABEL, label, "ReplaceOptions takes labels as they are stored."));
        }
        boolean isForeign = !options.onlyLabels().isEmpty()
                && coverage.labels() != null
                && Collections.disjoint(options.onlyLabels(), projected);
        if (isForeign && graphNodes().isEmpty() && graph.size().nodeCount() > 0 && !options.allowsEmpty()) {
            throw new InvalidOptionException(
                    "No node of the result has a label of only(%s). Name one that they have, or use allowEmpty()."
                            .formatted(String.join(", ", options.onlyLabels())));
        }
        // The filters get the checks of a projection's.
        filtered()
                .forEach(selection ->
                        StoreSurvey.take(new StoreProjection(List.of(selection.optional()), List.of(), 1), writer));
    }
}
