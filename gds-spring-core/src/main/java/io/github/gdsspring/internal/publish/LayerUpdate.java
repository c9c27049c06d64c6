package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.publish.Shape;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Brings the stored layer in line with a result: reads all of it, judges, and then writes the nodes that differ. */
final class LayerUpdate {

    private final OpenGraph graph;
    private final Result result;
    private final LayerScan scan;
    private final ShapeTally oldShape;
    private final ShapeTally newShape;
    private final Changes changes;

    /** The nodes to write, each with the number of its changes. */
    private final Map<Long, Integer> dirty = new LinkedHashMap<>();

    LayerUpdate(OpenGraph graph, Result result, LayerScan scan) {
        this.graph = graph;
        this.result = result;
        this.scan = scan;
        this.oldShape = new ShapeTally(result.layer());
        this.newShape = new ShapeTally(result.layer());
        this.changes = new Changes(result);
    }

    /** Compares the nodes in scope with the result, without writing. */
    void compare(Set<Long> scope) {
        Entry sample = result.sources().stream()
                .flatMap(source -> result.at(source).stream())
                .findAny()
                .orElse(null);
        Set<Long> oldEnds = new HashSet<>();
        scan.forEach(scope, part -> {
            part.stored().forEach((source, entries) -> {
                List<Entry> fresh = result.at(source);
                oldShape.add(entries);
                newShape.add(fresh);
                if (sample != null && !entries.isEmpty()) {
                    BusinessData.requireSameKind(result.layer(), entries.get(0), sample);
                }
                Difference difference = Difference.between(source, entries, fresh);
                if (difference.size() == 0) {
                    changes.add(difference);
                } else {
                    dirty.put(source, difference.size());
                    difference.removed().forEach(entry -> oldEnds.add(entry.target));
                }
            });
            changes.addDeleted(part.asked(), part.stored().keySet());
        });
        if (result.layer().isRelationships() && !oldEnds.isEmpty()) {
            Set<Long> newEnds = new HashSet<>();
            result.sources().forEach(source -> result.at(source).forEach(entry -> newEnds.add(entry.target)));
            oldEnds.removeAll(newEnds);
            BusinessData.requireSameEnds(
                    result.layer(), oldEnds, newEnds, graph.writer().calls());
        }
    }

    Shape oldShape() {
        return oldShape.shape();
    }

    Shape newShape() {
        return newShape.shape();
    }

    PublishSummary write(int batchSize) {
        new LayerWriter(graph, result, scan.store(), changes).write(dirty, batchSize);
        return changes.summary(newShape(), oldShape());
    }
}
