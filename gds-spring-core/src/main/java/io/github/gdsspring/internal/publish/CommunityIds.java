package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.LongColumn;
import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.column.ValueColumn;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.result.Holders;
import io.github.gdsspring.internal.store.result.NodeReads;
import io.github.gdsspring.internal.store.result.ResultRecord;
import io.github.gdsspring.publish.CommunityCounts;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;
import org.neo4j.driver.Values;
import org.neo4j.driver.types.TypeSystem;

/** Reads the community ids that one property holds, and gives a new result's communities the ids to store. */
final class CommunityIds {

    private static final TypeSystem TYPES = TypeSystem.getDefault();

    private final Result result;
    private final ValueColumn column;
    private final List<LongColumn> levels;
    private final Layer.Ids rule;

    /** By level. Their rows are those of the result, followed by the other nodes in scope. */
    private final List<Membership> stored = new ArrayList<>();

    private final BitSet deleted = new BitSet();
    private final BitSet same = new BitSet();
    private int rowsRead;

    private CommunityIds(Result result, int property) {
        this.result = result;
        this.column = result.column(property);
        this.levels = column.asIds();
        this.rule = Objects.requireNonNull(
                result.layer().communities().get(result.layer().properties().get(property)));
    }

    /** Changes the ids in the result, and the counter in the record. The others are the nodes in scope that have no row. */
    static Outcome assign(
            Result result,
            int property,
            NodeSet others,
            ReplaceScope scope,
            boolean keepsOthers,
            ResultRecord record,
            Store store) {
        CommunityIds ids = new CommunityIds(result, property);
        result.memory().reserve(4L * (ids.levels.size() - 1) * result.size() + 8L * ids.levels.size() * others.size());
        NodeReads reads = new NodeReads(store);
        reads.forEachValue(result.sources(), record.name().name(), ids::note);
        reads.forEachValue(others.toColumn(), record.name().name(), ids::note);
        Holders holders = new Holders(store, record.name());
        if (record.hasUncountedIds()) {
            record.skipId(holders.highestId());
            record.setUncountedIds(false);
        }
        return ids.assign(
                record,
                (level, old) -> keepsOthers
                        ? ids.keptOthers(holders, LastingIds.labelsOf(scope, record), level, old)
                        : ids.outsiders(holders, scope, level, old, others));
    }

    private Outcome assign(ResultRecord record, BiFunction<Integer, NodeSet, Long2IntMap> outsiders) {
        result.memory()
                .reserve(Stream.concat(
                                stored.stream(),
                                IntStream.range(0, levels.size()).mapToObj(this::membersOf))
                        .mapToLong(Membership::scatteredBytes)
                        .sum());
        List<NodeSet> before = stored.stream().map(Membership::distinct).toList();
        before.forEach(ids -> record.skipId(ids.highest()));
        long kept = 0;
        long now = 0;
        long top = 0;
        for (int level = 0; level < levels.size(); level++) {
            Membership fresh = membersOf(level);
            Membership old = level < stored.size() ? stored.get(level) : Membership.empty(0);
            NodeSet oldIds = level < stored.size() ? before.get(level) : new NodeSet();
            NodeSet ids = rule == Layer.Ids.AS_GIVEN
                    ? fresh.distinct()
                    : CommunityMatching.assign(
                            result.sources(), fresh, old, oldIds, outsiders.apply(level, oldIds), record::takeId);
            record.skipId(ids.highest());
            for (int row = same.nextSetBit(0); row >= 0; row = same.nextSetBit(row + 1)) {
                if (!fresh.agrees(old, row)) {
                    same.clear(row);
                }
            }
            kept += ids.and(oldIds).size();
            top = ids.size();
            now += top;
        }
        CommunityCounts counts = new CommunityCounts(
                kept, now - kept, before.stream().mapToLong(NodeSet::size).sum() - kept);
        return new Outcome(
                counts,
                top,
                before.isEmpty() ? 0 : before.get(before.size() - 1).size(),
                same);
    }

    private Membership membersOf(int level) {
        Membership members = Membership.except(column.missing(), levels.get(level));
        members.rows().andNot(deleted);
        if (rule == Layer.Ids.LASTING_BUT_NOISE) {
            members.forEachRow(row -> members.rows().set(row, members.get(row) != Layer.NOISE));
        }
        return members;
    }

    private void note(@Nullable Value value) {
        int row = rowsRead++;
        if (value == null) {
            deleted.set(row);
            return;
        }
        boolean isList = TYPES.LIST().isTypeOf(value);
        if (isList == column.holdsLevels() && (!isList || value.size() == levels.size())) {
            same.set(row);
        }
        for (int level = 0;
                level < Math.max(levels.size(), isList && column.holdsLevels() ? value.size() : 0);
                level++) {
            Value id = idAt(level, value);
            if (TYPES.INTEGER().isTypeOf(id) && (rule != Layer.Ids.LASTING_BUT_NOISE || id.asLong() != Layer.NOISE)) {
                while (stored.size() <= level) {
                    stored.add(Membership.empty(result.size()));
                }
                stored.get(level).put(row, id.asLong());
            }
        }
    }

    /** Where a job has changed between one id and levels, the one id is the top level. */
    private Value idAt(int level, Value value) {
        if (!TYPES.LIST().isTypeOf(value)) {
            return level == levels.size() - 1 ? value : Values.NULL;
        }
        return value.get(column.holdsLevels() ? level : value.size() - 1);
    }

    /** A node that has moved to another tenant still has its id, which must not end up with both. */
    private Long2IntMap outsiders(Holders holders, ReplaceScope scope, int level, NodeSet ids, NodeSet others) {
        Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
        if (!scope.filtered().isEmpty()) {
            holders.forEachOutside(scope.filtered(), ids, column.holdsLevels(), (node, value) -> {
                Value id = idAt(level, value);
                if (TYPES.INTEGER().isTypeOf(id)
                        && !others.contains(node)
                        && !scope.graphNodes().contains(node)) {
                    counts.addTo(id.asLong(), 1);
                }
            });
        }
        return counts;
    }

    /** The same where no filter says which nodes are outside: they are all that have an id, less those that were read. */
    private Long2IntMap keptOthers(Holders holders, Set<String> labels, int level, NodeSet ids) {
        Long2IntMap outside = new Long2IntOpenHashMap();
        holders.countMembers(labels, ids, column.holdsLevels() ? level : -1, level == levels.size() - 1, counts -> {
            Membership read = stored.get(level);
            read.forEachRow(row -> counts.computeIfPresent(read.get(row), (id, count) -> count > 1 ? count - 1 : null));
            outside.putAll(counts);
        });
        return outside;
    }

    /**
     * What became of the communities.
     *
     * @param now how many there are at the top level
     * @param before how many there were
     * @param same the rows whose stored ids are right already
     */
    record Outcome(CommunityCounts counts, long now, long before, BitSet same) {}
}
