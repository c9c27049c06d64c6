package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.NodeSet;
import io.github.gdsspring.internal.store.result.StoredCommunities;
import io.github.gdsspring.internal.store.result.StoredCommunities.Community;
import it.unimi.dsi.fastutil.longs.Long2IntMap;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;

/** Matches the levels of a result with the stored community nodes. A community that has no node yet has a negative number. */
final class CommunityTree {

    private static final int MOST_LEVELS = 100;

    private final Result result;
    private final Long2ObjectMap<Community> stored;
    private final LongSupplier unusedId;
    private final boolean heedsOutsiders;

    private final List<Membership> levels = new ArrayList<>();
    private final List<long[]> toCreate = new ArrayList<>();
    private final List<long[]> toMark = new ArrayList<>();
    private final NodeSet kept = new NodeSet();
    private final NodeSet changed = new NodeSet();
    private final NodeSet keptIds = new NodeSet();

    CommunityTree(Result result, Long2ObjectMap<Community> stored, LongSupplier unusedId, boolean heedsOutsiders) {
        this.result = result;
        this.stored = stored;
        this.unusedId = unusedId;
        this.heedsOutsiders = heedsOutsiders;
    }

    /** Takes the stored community of each row at level 0, and the rows that are in no community. */
    void match(Membership lowest, BitSet without, Layer.Ids rule) {
        result.column(0).asIds().forEach(ids -> levels.add(Membership.except(without, ids)));
        for (int level = levels.size() - 2; level >= 0; level--) {
            nest(levels.get(level), levels.get(level + 1));
        }
        Membership old = result.column(0).holdsLevels() ? lowest : topsOf(lowest);
        for (int level = 0; level < levels.size(); level++) {
            Membership fresh = levels.get(level);
            long number = level;
            if (rule == Layer.Ids.AS_GIVEN) {
                matchByIds(fresh, old, level);
            } else {
                CommunityMatching.assign(
                        result.sources(),
                        fresh,
                        old,
                        old.distinct(),
                        outsiders(old),
                        () -> create(unusedId.getAsLong(), number));
            }
            noteChanges(fresh, old);
            noteChanges(old, fresh);
            fresh.distinct().forEach(node -> keep(node, number, rule));
            old = parentsOf(old);
        }
    }

    /** Returns each row's community node, by level. */
    List<Membership> levels() {
        return levels;
    }

    /** Returns the id and the level of the communities -1, -2 and so on. */
    List<long[]> toCreate() {
        return toCreate;
    }

    /** Returns the rows for {@link StoredCommunities#mark}. */
    List<long[]> toMark() {
        return toMark;
    }

    NodeSet kept() {
        return kept;
    }

    /** Leiden can put the members of one community into several of the next level. It is then split, so that each has one parent. */
    private static void nest(Membership children, Membership parents) {
        Long2LongOpenHashMap parentOf = new Long2LongOpenHashMap();
        Map<List<Long>, Long> pieces = new HashMap<>();
        long highest = children.distinct().highest();
        children.forEachRow(row -> {
            long parent = parents.get(row);
            if (parentOf.computeIfAbsent(children.get(row), (long child) -> parent) != parent) {
                children.ids()
                        .set(
                                row,
                                pieces.computeIfAbsent(
                                        List.of(children.get(row), parent), piece -> highest + 1 + pieces.size()));
            }
        });
    }

    /** A node that no member leads to any more, such as one of an interrupted run, is found by its level. */
    private void matchByIds(Membership fresh, Membership old, long level) {
        Long2LongOpenHashMap nodeOf = new Long2LongOpenHashMap();
        NodeSet reached = old.distinct();
        for (Community community : stored.values()) {
            Long id = community.id();
            if (id != null && reached.contains(community.node())) {
                nodeOf.put(id.longValue(), community.node());
            } else if (id != null && Objects.equals(community.level(), level) && !kept.contains(community.node())) {
                nodeOf.putIfAbsent(id.longValue(), community.node());
            }
        }
        fresh.replaceAll(id -> nodeOf.computeIfAbsent(id, (long absent) -> create(absent, level)));
    }

    private long create(long id, long level) {
        toCreate.add(new long[] {id, level});
        return -toCreate.size();
    }

    private Long2IntMap outsiders(Membership old) {
        Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
        if (heedsOutsiders) {
            old.distinct()
                    .forEach(node ->
                            counts.put(node, Math.toIntExact(stored.get(node).members())));
            old.forEachRow(row -> counts.addTo(old.get(row), -1));
            counts.values().removeIf((int count) -> count <= 0);
        }
        return counts;
    }

    private void noteChanges(Membership one, Membership other) {
        one.forEachRow(row -> {
            if (!one.agrees(other, row)) {
                changed.add(one.get(row));
            }
        });
    }

    /** Hand-written code may have left an id that is no integer, or one that another node has too. */
    private void keep(long node, long level, Layer.Ids rule) {
        if (node < 0) {
            return;
        }
        kept.add(node);
        Community community = stored.get(node);
        Long id = community.id();
        if (id != null && rule != Layer.Ids.AS_GIVEN && keptIds.contains(id)) {
            id = null;
        } else if (id != null) {
            keptIds.add(id);
        }
        if (changed.contains(node)
                || id == null
                || !Objects.equals(community.level(), level)
                || !community.isSettled()) {
            toMark.add(
                    new long[] {node, id != null ? id : unusedId.getAsLong(), level, changed.contains(node) ? 1 : 0});
        }
    }

    /** A result without levels is what the top level was. The bound on the steps ends a cycle of hand-written parents. */
    private Membership topsOf(Membership lowest) {
        Membership tops = Membership.empty(lowest.ids().size());
        lowest.forEachRow(row -> {
            Community top = stored.get(lowest.get(row));
            for (int steps = 0; steps < MOST_LEVELS && stored.containsKey(top.parent()); steps++) {
                top = stored.get(top.parent());
            }
            tops.put(row, top.node());
        });
        return tops;
    }

    /** A node that has been kept at one level cannot be at another too, whatever hand-written code has left. */
    private Membership parentsOf(Membership children) {
        Membership parents = Membership.empty(children.ids().size());
        children.forEachRow(row -> {
            long parent = stored.get(children.get(row)).parent();
            if (stored.containsKey(parent) && !kept.contains(parent)) {
                parents.put(row, parent);
            }
        });
        return parents;
    }
}
