package io.github.gdsspring.internal.publish;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What has to happen to one node's entries.
 *
 * @param changed new values, each with the id of the stored relationship that takes them
 */
record Difference(long source, List<Entry> created, List<Entry> changed, List<Entry> removed, int unchanged) {

    /** Entries are matched by target. There may be several to one, such as k paths or an earlier doubled write. */
    static Difference between(long source, List<Entry> stored, List<Entry> fresh) {
        if (areEqual(stored, fresh)) {
            return new Difference(source, List.of(), List.of(), List.of(), fresh.size());
        }
        if (stored.isEmpty()) {
            return new Difference(source, fresh, List.of(), List.of(), 0);
        }
        Map<Long, List<Entry>> unmatched = new HashMap<>();
        stored.forEach(entry -> unmatched
                .computeIfAbsent(entry.target, key -> new ArrayList<>(1))
                .add(entry));
        List<Entry> differing = new ArrayList<>();
        for (Entry entry : fresh) {
            if (take(unmatched.get(entry.target), entry::hasValuesOf) == null) {
                differing.add(entry);
            }
        }
        List<Entry> created = new ArrayList<>();
        List<Entry> changed = new ArrayList<>();
        for (Entry entry : differing) {
            Entry old = take(unmatched.get(entry.target), any -> true);
            if (old == null) {
                created.add(entry);
            } else {
                changed.add(new Entry(old.id, entry.target, entry.values));
            }
        }
        List<Entry> removed = unmatched.values().stream().flatMap(List::stream).toList();
        return new Difference(source, created, changed, removed, fresh.size() - differing.size());
    }

    int size() {
        return created.size() + changed.size() + removed.size();
    }

    /** Most nodes of a rerun are unchanged, and this tells so without building anything. */
    private static boolean areEqual(List<Entry> stored, List<Entry> fresh) {
        if (stored.size() != fresh.size() || fresh.size() > Long.SIZE) {
            return false;
        }
        long matched = 0;
        for (Entry entry : fresh) {
            int at = 0;
            while (at < stored.size()
                    && ((matched >> at & 1) == 1
                            || stored.get(at).target != entry.target
                            || !entry.hasValuesOf(stored.get(at)))) {
                at++;
            }
            if (at == stored.size()) {
                return false;
            }
            matched |= 1L << at;
        }
        return true;
    }

    private static @Nullable Entry take(@Nullable List<Entry> candidates, Predicate<Entry> test) {
        for (int i = 0; candidates != null && i < candidates.size(); i++) {
            if (test.test(candidates.get(i))) {
                return candidates.remove(i);
            }
        }
        return null;
    }
}
