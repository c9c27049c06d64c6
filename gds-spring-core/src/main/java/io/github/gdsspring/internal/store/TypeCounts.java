package io.github.gdsspring.internal.store;

import io.github.gdsspring.projection.NodeSelection;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/** What the count store knows of a relationship type: its total, and for each label how many start and end there. */
record TypeCounts(
        List<NodeSelection> labels, List<LongSupplier> starting, List<LongSupplier> ending, LongSupplier total) {

    /** The type is given with its colon, or empty for all types. */
    static TypeCounts ask(BatchedQuery query, List<NodeSelection> labels, String type) {
        List<String> nodes = labels.stream()
                .map(label -> "(" + Conditions.label(label) + ")")
                .toList();
        String arrow = "-[" + type + "]->";
        return new TypeCounts(
                labels,
                nodes.stream().map(node -> query.count(node + arrow + "()")).toList(),
                nodes.stream().map(node -> query.count("()" + arrow + node)).toList(),
                query.count("()" + arrow + "()"));
    }

    long mostBetweenLabels() {
        return Math.min(total.getAsLong(), Math.min(BatchedQuery.sum(starting), BatchedQuery.sum(ending)));
    }

    long touching(int label) {
        return starting.get(label).getAsLong() + ending.get(label).getAsLong();
    }

    boolean liesWithinLabels() {
        return oneLabelHasAll(starting) && oneLabelHasAll(ending);
    }

    /** A sum over labels would prove nothing, since a node with two of them counts twice. */
    private boolean oneLabelHasAll(List<LongSupplier> ends) {
        return IntStream.range(0, labels.size())
                .anyMatch(label ->
                        labels.get(label).filters().isEmpty() && ends.get(label).getAsLong() == total.getAsLong());
    }
}
