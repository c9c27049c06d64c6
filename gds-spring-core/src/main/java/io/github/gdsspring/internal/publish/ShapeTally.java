package io.github.gdsspring.internal.publish;

import io.github.gdsspring.publish.Shape;
import java.util.DoubleSummaryStatistics;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Adds up the shape of a layer, node by node. */
final class ShapeTally {

    private final Layer layer;
    private final int community;
    private final Set<Object> communities = new HashSet<>();
    private final DoubleSummaryStatistics[] scores;

    private long count;
    private long covered;
    private long nodes;

    ShapeTally(Layer layer) {
        this.layer = layer;
        this.community = layer.communities().stream()
                .mapToInt(layer.properties()::indexOf)
                .min()
                .orElse(-1);
        this.scores = Stream.generate(DoubleSummaryStatistics::new)
                .limit(layer.properties().size())
                .toArray(DoubleSummaryStatistics[]::new);
    }

    void add(List<Entry> ofOneNode) {
        nodes++;
        covered += ofOneNode.isEmpty() ? 0 : 1;
        count += ofOneNode.size();
        for (Entry entry : ofOneNode) {
            for (int i = 0; i < scores.length; i++) {
                Object value = entry.values[i];
                if (i == community && value != null) {
                    communities.add(value);
                } else if (value instanceof Number number) {
                    scores[i].accept(number.doubleValue());
                }
            }
        }
    }

    Shape shape() {
        double mean = IntStream.range(0, scores.length)
                .filter(i -> scores[i].getCount() > 0
                        && !layer.communities().contains(layer.properties().get(i)))
                .mapToDouble(i -> scores[i].getAverage())
                .findFirst()
                .orElse(Double.NaN);
        return new Shape(count, covered, nodes, mean, communities.size());
    }
}
