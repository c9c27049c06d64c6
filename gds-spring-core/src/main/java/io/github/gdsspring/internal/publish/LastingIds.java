package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.result.NodeReads;
import io.github.gdsspring.internal.store.result.ResultRecord;
import io.github.gdsspring.projection.Projection;
import java.util.Set;

/** Notes where a property holds community ids that last, and keeps GDS's own write from overwriting them. */
final class LastingIds {

    private LastingIds() {}

    /** Is called under the record's lock, before anything is written. */
    static void claim(ResultRecord record, Work work, Layer layer, ReplaceScope scope, Store store) {
        String name = record.name().name();
        Set<String> lasting = record.lastingLabels();
        if (layer.communities().getOrDefault(name, Layer.Ids.AS_GIVEN) != Layer.Ids.AS_GIVEN) {
            Set<String> labels = labelsOf(scope, record);
            record.changeLastingLabels(labels.isEmpty() ? Set.of(Projection.ALL) : labels, Set.of());
        } else if (lasting.isEmpty() || work.seeds().contains(name)) {
            // A run that is seeded with the ids keeps them.
            return;
        } else if (work.replaces()) {
            record.changeLastingLabels(Set.of(), scope.wholeLabels());
        } else if (!work.procedure().equals(Work.COMPUTED)
                && (lasting.contains(Projection.ALL)
                        || !new NodeReads(store)
                                .withLabel(scope.nodes(), lasting)
                                .isEmpty())) {
            throw new PublishRefusedException(
                    "The property '%s' holds community ids that last from run to run, which write would overwrite. Nothing was written. Use replace, which keeps them, or write under another name."
                            .formatted(name));
        }
    }

    /** Returns the labels among which a run's nodes are. They are unknown only for a query's nodes beside foreign data. */
    static Set<String> labelsOf(ReplaceScope scope, ResultRecord record) {
        return scope.isWithinNamedLabels() ? scope.namedLabels() : record.labels();
    }
}
