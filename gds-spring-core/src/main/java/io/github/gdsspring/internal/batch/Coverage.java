package io.github.gdsspring.internal.batch;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.load.Conditions;
import io.github.gdsspring.internal.load.Questions;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.projection.NodeSelection;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.RelationshipSelection;
import io.github.gdsspring.projection.StoreProjection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;

/**
 * What the count store proves about a projection, in one round trip and without visiting a relationship.
 *
 * @param harmlessTypes types that are waived, or of which every relationship is projected
 * @param isClosed whether the projected nodes have relationships of no other type
 */
record Coverage(Set<String> harmlessTypes, boolean isClosed) {

    static Coverage of(Projection projection, Set<String> waived, Calls calls) {
        if (!(projection instanceof StoreProjection store)) {
            return new Coverage(waived, false);
        }
        List<NodeSelection> labels = store.nodeSelections();
        Set<String> types = new TreeSet<>(waived);
        store.relationshipSelections().stream()
                .filter(selection -> selection.filters().isEmpty())
                .map(RelationshipSelection::type)
                .forEach(types::add);
        boolean allTypes = types.remove(Projection.ALL);

        Questions questions = new Questions();
        Map<String, Counts> byType = new HashMap<>();
        types.forEach(type -> byType.put(type, Counts.ask(questions, labels, ":" + Identifiers.quote(type))));
        Counts all = Counts.ask(questions, labels, "");
        questions.ask(calls);

        byType.entrySet()
                .removeIf(type ->
                        !waived.contains(type.getKey()) && !type.getValue().liesWithin(labels));
        boolean nothingElse = IntStream.range(0, labels.size())
                .allMatch(label -> all.touching(label)
                        == byType.values().stream()
                                .mapToLong(counts -> counts.touching(label))
                                .sum());
        return new Coverage(byType.keySet(), nothingElse || (allTypes && all.liesWithin(labels)));
    }

    /** The relationships of a type: all of them, and by label those that start and end there. */
    private record Counts(List<LongSupplier> starting, List<LongSupplier> ending, LongSupplier total) {

        static Counts ask(Questions questions, List<NodeSelection> labels, String type) {
            List<String> nodes = labels.stream()
                    .map(label -> "(" + Conditions.label(label) + ")")
                    .toList();
            String arrow = "-[" + type + "]->";
            return new Counts(
                    nodes.stream()
                            .map(node -> questions.count(node + arrow + "()"))
                            .toList(),
                    nodes.stream()
                            .map(node -> questions.count("()" + arrow + node))
                            .toList(),
                    questions.count("()" + arrow + "()"));
        }

        long touching(int label) {
            return starting.get(label).getAsLong() + ending.get(label).getAsLong();
        }

        boolean liesWithin(List<NodeSelection> labels) {
            return oneLabelHasAll(labels, starting) && oneLabelHasAll(labels, ending);
        }

        /** A sum over labels would prove nothing, since a node with two of them counts twice. */
        private boolean oneLabelHasAll(List<NodeSelection> labels, List<LongSupplier> ends) {
            return IntStream.range(0, labels.size())
                    .anyMatch(label -> labels.get(label).filters().isEmpty()
                            && ends.get(label).getAsLong() == total.getAsLong());
        }
    }
}
