package io.github.gdsspring.internal.publish;

import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.Shape;
import java.util.List;
import java.util.Set;

/** Counts what becomes of a result's entries and of the stored ones. */
final class Changes {

    private final Result result;

    private long created;
    private long changed;
    private long removed;
    private long unchanged;
    private long deletedRows;

    Changes(Result result) {
        this.result = result;
        this.deletedRows = result.deletedRows();
    }

    void add(Difference difference) {
        created += difference.created().size();
        changed += difference.changed().size();
        removed += difference.removed().size();
        unchanged += difference.unchanged();
    }

    /** New relationships whose end is gone were left out. */
    void addWritten(List<Difference> differences, long endsGone) {
        differences.forEach(this::add);
        created -= endsGone;
        deletedRows += endsGone;
    }

    void addDeleted(List<Long> asked, Set<Long> found) {
        deletedRows += asked.stream()
                .filter(node -> !found.contains(node))
                .mapToLong(node -> result.at(node).size())
                .sum();
    }

    PublishSummary summary(Shape newShape, Shape oldShape) {
        return new PublishSummary(
                result.layer().name(),
                created,
                changed,
                removed,
                unchanged,
                deletedRows,
                result.zeroVectors(),
                newShape,
                oldShape);
    }
}
