package io.github.gdsspring.internal.batch;

import io.github.gdsspring.internal.store.WorkItem;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/**
 * The transactions of a run.
 *
 * @param chains largest component first; the transactions of a chain run in turn, and chains share no component
 * @param components how many components there are
 * @param largestComponent the items of the largest
 */
record Plan(List<List<List<WorkItem>>> chains, int components, int largestComponent) {

    static Plan of(List<List<WorkItem>> components, int batchSize) {
        Deque<List<WorkItem>> waiting = new ArrayDeque<>(components.stream()
                .sorted(Comparator.<List<WorkItem>>comparingInt(List::size).reversed())
                .toList());
        int largest = waiting.isEmpty() ? 0 : waiting.getFirst().size();
        List<List<List<WorkItem>>> chains = new ArrayList<>();
        while (!waiting.isEmpty()) {
            chains.add(
                    waiting.getFirst().size() > batchSize
                            ? split(waiting.removeFirst(), batchSize)
                            : List.of(pack(waiting, batchSize)));
        }
        return new Plan(chains, components.size(), largest);
    }

    Stream<List<WorkItem>> transactions() {
        return chains.stream().flatMap(List::stream);
    }

    long splitComponents() {
        return chains.stream().filter(chain -> chain.size() > 1).count();
    }

    private static List<List<WorkItem>> split(List<WorkItem> component, int batchSize) {
        List<List<WorkItem>> parts = new ArrayList<>();
        for (int start = 0; start < component.size(); start += batchSize) {
            parts.add(component.subList(start, Math.min(component.size(), start + batchSize)));
        }
        return parts;
    }

    /** Takes the largest component and fills up with the smallest, which spreads the costly ones over transactions. */
    private static List<WorkItem> pack(Deque<List<WorkItem>> waiting, int batchSize) {
        List<WorkItem> items = new ArrayList<>(waiting.removeFirst());
        while (!waiting.isEmpty() && items.size() + waiting.getLast().size() <= batchSize) {
            items.addAll(waiting.removeLast());
        }
        return items;
    }
}
