package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.publish.BatchWriter.Batch;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.store.result.Holders;
import io.github.gdsspring.internal.store.result.ResultRecord;
import io.github.gdsspring.internal.store.result.StoredCommunities;
import io.github.gdsspring.internal.store.result.StoredCommunities.Community;
import io.github.gdsspring.internal.store.result.StoredCommunities.Fate;
import io.github.gdsspring.internal.store.result.StoredCommunities.Settled;
import io.github.gdsspring.internal.store.result.StoredRelationships;
import io.github.gdsspring.publish.CommunityCounts;
import io.github.gdsspring.publish.CommunityNodes;
import io.github.gdsspring.publish.CommunityNodesSummary;
import io.github.gdsspring.publish.ReplaceOptions;
import io.github.gdsspring.publish.Shape;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.springframework.dao.DataAccessException;

/** Brings community nodes in line with a result: creates the new ones, moves members and children, and deletes the empty. */
final class CommunityNodeUpdate {

    private static final Log log = LogFactory.getLog(CommunityNodeUpdate.class);

    private static final int NODES_PER_BATCH = 1_000;
    private static final long BYTES_PER_COMMUNITY = 200;

    private final Result result;
    private final ReplaceScope scope;
    private final RecordedRun run;
    private final StoredCommunities store;
    private final Long2ObjectMap<Community> stored = new Long2ObjectOpenHashMap<>();

    /** The rows are those of the result, followed by the other nodes in scope. */
    private final Membership lowest;

    private final BitSet without = new BitSet();
    private int rowsRead;

    CommunityNodeUpdate(Result result, CommunityNodes names, ReplaceScope scope, RecordedRun run) {
        this.result = result;
        this.scope = scope;
        this.run = run;
        this.store = new StoredCommunities(run.store(), names, scope.filtered().isEmpty() ? null : scope.describe());
        this.lowest = Membership.empty(result.size());
    }

    /** The run's records are those of the relationship type and of the label. */
    CommunityNodesSummary apply(ReplaceOptions options) {
        ResultRecord record = claimNodes(run.lock());
        NodeSet withRow = NodeSet.of(result.sources());
        NodeSet members = scope.nodes(withRow);
        read(members.andNot(withRow));
        if (stored.keySet().longStream().anyMatch(withRow::contains)) {
            throw new PublishRefusedException(
                    "The graph has the '%s' nodes of an earlier run, which would become their own members. Nothing was written. Leave them out of the query."
                            .formatted(store.names().label()));
        }
        stored.values().stream().map(Community::id).filter(Objects::nonNull).forEach(record::skipId);
        Layer.Ids rule = result.layer().communities().values().iterator().next();
        List<LongColumn> ids = result.column(0).asIds();
        if (rule == Layer.Ids.LASTING_BUT_NOISE) {
            IntStream.range(0, result.size())
                    .filter(row -> ids.get(0).get(row) == Layer.NOISE)
                    .forEach(without::set);
        }
        result.memory()
                .reserve(BYTES_PER_COMMUNITY
                        * ids.stream()
                                .mapToLong(level -> NodeSet.of(level).size())
                                .sum());
        CommunityTree tree =
                new CommunityTree(result, stored, record::takeId, store.scope() != null || options.keepsOthers());
        tree.match(lowest, without, rule);
        tree.toCreate().forEach(community -> record.skipId(community[0]));

        Membership top = tree.levels().get(tree.levels().size() - 1);
        long count = top.rows().cardinality();
        Shape shape = new Shape(
                count, count, members.size(), Double.NaN, top.distinct().size());
        Shape previous = previousShape(members.size());
        Gates.check(options, store.names().label(), shape, previous::count);

        run.begin();
        NodeSet created = create(tree);
        inBatches(tree.toMark(), store::mark, marked -> {});
        RelationshipUpdate links = link(tree, members.or(tree.kept()).or(created), options);
        NodeSet touched = touched(tree).or(created);
        List<Settled> settled = settle(touched);
        run.finish(List.of(shape, shape));
        unmark(touched);
        List<Long> made = idsOf(settled, Fate.CREATED);
        List<Long> ended = idsOf(settled, Fate.ENDED);
        CommunityCounts counts =
                new CommunityCounts(tree.kept().size() + created.size() - made.size(), made.size(), ended.size());
        return new CommunityNodesSummary(
                made, idsOf(settled, Fate.CHANGED), ended, links.summary(counts, shape, previous));
    }

    /** Nodes whose members are linked by another type would seem to have none, and all be deleted. */
    private ResultRecord claimNodes(List<ResultRecord> records) {
        CommunityNodes names = store.names();
        ResultRecord record = records.get(1);
        String type = record.memberType();
        boolean isTheirType = type == null ? store.anyHasMembers() : type.equals(names.relationshipType());
        if (!isTheirType && new Holders(run.store(), record.name()).anyOf(names.label())) {
            throw new PublishRefusedException(
                    "%s Nothing was written. Use the type that leads from their members to them, or another label."
                            .formatted(
                                    type == null
                                            ? "No '%s' relationship leads to any of the '%s' nodes, so they would all be deleted."
                                                    .formatted(names.relationshipType(), names.label())
                                            : "The '%s' nodes are the communities of '%s' relationships."
                                                    .formatted(names.label(), type)));
        }
        records.forEach(each -> each.setMemberType(names.relationshipType()));
        records.get(0).cover(Set.of(names.label()), Set.of());
        return record;
    }

    private void read(NodeSet others) {
        Consumer<@Nullable Value> note = community -> {
            int row = rowsRead++;
            if (community == null && row < result.size()) {
                without.set(row);
                result.countDeletedRow();
            } else if (community != null && !community.isNull()) {
                lowest.put(row, community.asLong());
            }
        };
        store.forEachMembership(result.sources(), note);
        store.forEachMembership(others.toColumn(), note);
        NodeSet asked = new NodeSet();
        for (NodeSet next = lowest.distinct().or(store.leftovers()); !next.isEmpty(); ) {
            result.memory().reserve(BYTES_PER_COMMUNITY * next.size());
            NodeSet parents = new NodeSet();
            store.forEach(next, community -> {
                stored.put(community.node(), community);
                if (community.parent() != StoredCommunities.NO_PARENT) {
                    parents.add(community.parent());
                }
            });
            asked = asked.or(next);
            next = parents.andNot(asked);
        }
        lowest.forEachRow(row -> lowest.rows().set(row, stored.containsKey(lowest.get(row))));
    }

    /** Creates the new communities, and puts their nodes in the place of their numbers. */
    private NodeSet create(CommunityTree tree) {
        LongColumn nodes = new LongColumn(tree.toCreate().size());
        inBatches(tree.toCreate(), store::create, made -> made.forEach(nodes::add));
        tree.levels().forEach(level -> level.replaceAll(node -> node < 0 ? nodes.get((int) -node - 1) : node));
        return NodeSet.of(nodes);
    }

    private RelationshipUpdate link(CommunityTree tree, NodeSet starts, ReplaceOptions options) {
        CommunityNodes names = store.names();
        Result links = new Result(Layer.of(names.relationshipType(), List.of()), result.memory(), starts.size(), 0);
        Value[] none = {};
        List<Membership> levels = tree.levels();
        levels.get(0)
                .forEachRow(row ->
                        links.add(result.sources().get(row), levels.get(0).get(row), none));
        NodeSet linked = new NodeSet();
        for (int level = 1; level < levels.size(); level++) {
            Membership children = levels.get(level - 1);
            Membership parents = levels.get(level);
            children.forEachRow(row -> {
                if (!linked.contains(children.get(row))) {
                    linked.add(children.get(row));
                    links.add(children.get(row), parents.get(row), none);
                }
            });
        }
        LongStream.range(0, result.deletedRows()).forEach(row -> links.countDeletedRow());
        RelationshipUpdate update = new RelationshipUpdate(
                links, run, new StoredRelationships(run.store(), names.relationshipType(), List.of(), names.label()));
        update.compare(starts);
        update.write(options.batchSize(), starts.size());
        return update;
    }

    /** Returns the stored communities that have changed, ended, or a wrong size. */
    private NodeSet touched(CommunityTree tree) {
        NodeSet touched = new NodeSet();
        tree.toMark().forEach(row -> touched.add(row[0]));
        stored.values().stream()
                .filter(node -> !tree.kept().contains(node.node()) || !Objects.equals(node.size(), node.members()))
                .forEach(node -> touched.add(node.node()));
        return touched;
    }

    /** A failure here must not cost the caller its summary. The next run then reports some communities again. */
    private void unmark(NodeSet touched) {
        try {
            run.writer(2)
                    .write(
                            Batch.each(touched.inParts(NODES_PER_BATCH), store::unmark),
                            touched.size(),
                            any -> true,
                            count -> {});
        } catch (DataAccessException failure) {
            log.warn(
                    "Some '%s' nodes are still marked as pending, and the next run will report them again"
                            .formatted(store.names().label()),
                    failure);
        }
    }

    /** One transaction at a time, since deleting a node locks its parent, which another may hold. */
    private List<Settled> settle(NodeSet touched) {
        List<Settled> settled = new ArrayList<>();
        run.writer(1)
                .write(
                        Batch.each(touched.inParts(NODES_PER_BATCH), store::settle),
                        touched.size(),
                        any -> true,
                        settled::addAll);
        settled.sort(Comparator.comparingLong(Settled::level).thenComparingLong(Settled::id));
        return settled;
    }

    private <R> void inBatches(List<long[]> rows, BiFunction<Call, List<long[]>, R> work, Consumer<R> outcome) {
        Iterator<Batch<R>> batches = IntStream.iterate(0, from -> from < rows.size(), from -> from + NODES_PER_BATCH)
                .mapToObj(from -> rows.subList(from, Math.min(rows.size(), from + NODES_PER_BATCH)))
                .map(part -> new Batch<R>(part.size(), transaction -> work.apply(transaction, part)))
                .iterator();
        run.writer(2).write(batches, rows.size(), any -> true, outcome);
    }

    /** Members that have been deleted count too, or the gates would not notice that their communities are about to be. */
    private Shape previousShape(long nodesInScope) {
        List<Community> tops = stored.values().stream()
                .filter(node -> node.parent() == StoredCommunities.NO_PARENT)
                .toList();
        long deleted = tops.stream()
                .mapToLong(node -> Math.max(0, Objects.requireNonNullElse(node.size(), 0L) - node.members()))
                .sum();
        long count = lowest.rows().cardinality() + deleted;
        return new Shape(count, count, nodesInScope + deleted, Double.NaN, tops.size());
    }

    private static List<Long> idsOf(List<Settled> settled, Fate fate) {
        return settled.stream()
                .filter(community -> community.fate() == fate)
                .map(Settled::id)
                .toList();
    }
}
