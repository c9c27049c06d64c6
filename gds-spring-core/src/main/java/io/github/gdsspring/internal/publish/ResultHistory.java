package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.server.NameKind;
import io.github.gdsspring.internal.store.DatabaseNames;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.result.Holders;
import io.github.gdsspring.internal.store.result.ResultLock;
import io.github.gdsspring.internal.store.result.ResultName;
import io.github.gdsspring.internal.store.result.ResultRecord;
import io.github.gdsspring.internal.store.result.ResultRecords;
import io.github.gdsspring.publish.StoredResult;
import io.github.gdsspring.publish.StoredResults;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the records of stored results, and makes those of adopted ones. */
public record ResultHistory(Supplier<Store> currentStore) implements StoredResults {

    @Override
    public Optional<StoredResult> find(String name) {
        return list().stream().filter(result -> result.name().equals(name)).findFirst();
    }

    @Override
    public List<StoredResult> list() {
        return new ResultRecords(currentStore.get().calls())
                .readAll().stream()
                        .map(ResultRecord::describe)
                        .sorted(Comparator.comparing(StoredResult::name).thenComparing(StoredResult::kind))
                        .toList();
    }

    @Override
    public void adopt(String name, String... labels) {
        Store store = currentStore.get();
        store.requireNoCallerWriting();
        DatabaseNames known = store.names();
        Stream.of(labels)
                .filter(label -> !label.isEmpty())
                .forEach(label -> known.require(NameKind.LABEL, label, "It was given to adopt."));
        for (StoredResult.Kind kind : StoredResult.Kind.values()) {
            ResultName result = new ResultName(kind, name);
            NameKind meaning = switch (kind) {
                case PROPERTY -> NameKind.PROPERTY;
                case RELATIONSHIPS -> NameKind.TYPE;
                case COMMUNITY_NODES -> NameKind.LABEL;
            };
            Set<String> holding =
                    known.has(meaning, name) ? labelsHolding(store, result, Set.copyOf(List.of(labels))) : Set.of();
            if (!holding.isEmpty()) {
                ResultRecords records = new ResultRecords(store.calls());
                records.ensureConstraint(records.constraints());
                cover(store, result, holding);
            }
        }
    }

    /** Adopts whatever has the name now. The record is marked even if nothing has, so that later data is never taken. */
    static void adoptOnce(Store store, ResultName name) {
        cover(store, name, labelsHolding(store, name, Set.of()));
    }

    private static Set<String> labelsHolding(Store store, ResultName name, Set<String> wanted) {
        Holders holders = new Holders(store, name);
        if (name.kind() == StoredResult.Kind.COMMUNITY_NODES) {
            return holders.anyOf(name.name()) ? Set.of(name.name()) : Set.of();
        }
        return wanted.isEmpty()
                ? holders.narrowestLabels(holders.labelSets(), Set.of())
                : wanted.stream().filter(holders::anyOf).collect(Collectors.toSet());
    }

    private static void cover(Store store, ResultName name, Set<String> labels) {
        long highestId = name.kind() == StoredResult.Kind.RELATIONSHIPS ? 0 : new Holders(store, name).highestId();
        try (ResultLock lock = ResultLock.acquire(store.calls(), List.of(name))) {
            ResultRecord record = lock.records().get(0);
            record.cover(labels, Set.of());
            record.skipId(highestId);
            record.markAdopted();
            lock.save();
        }
    }
}
