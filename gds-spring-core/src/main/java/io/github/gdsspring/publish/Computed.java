package io.github.gdsspring.publish;

import io.github.gdsspring.algorithm.NodeRef;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;

/**
 * Values worked out in Java, to be stored by {@code ProjectedGraph}'s {@code write}, {@code append} or {@code replace}.
 *
 * <pre>{@code
 * record Verdict(NodeRef account, long communityId, double fraudScore) {}
 *
 * graph.replace(Computed.nodes(Verdict.class, verdicts).community("communityId"));
 * }</pre>
 *
 * <p>The record's {@link NodeRef} components say where the values go. Every other component is a property of that name.
 * A null one is left unset.
 */
public sealed interface Computed {

    /** Takes node properties from records with one {@link NodeRef} component. */
    static <T extends java.lang.Record> Nodes nodes(Class<T> type, Collection<? extends T> rows) {
        return new Nodes(type, List.copyOf(rows), Set.of());
    }

    /** Takes relationships from records with two {@link NodeRef} components: the start, then the end. */
    static <T extends java.lang.Record> Relationships relationships(
            String relationshipType, Class<T> type, Collection<? extends T> rows) {
        Assert.hasText(relationshipType, "A relationship type must not be empty");
        return new Relationships(relationshipType, type, List.copyOf(rows));
    }

    /** Returns the type of the records. */
    Class<?> type();

    /** Returns the records. */
    List<?> rows();

    /** Node properties. */
    record Nodes(Class<?> type, List<?> rows, Set<String> communities) implements Computed {

        /** Marks a property as a community id, which is then stored under ids that last, as an algorithm's communities are. */
        @CheckReturnValue
        public Nodes community(String property) {
            Set<String> all = new HashSet<>(communities);
            all.add(property);
            return new Nodes(type, rows, Set.copyOf(all));
        }
    }

    /** Relationships. */
    record Relationships(String relationshipType, Class<?> type, List<?> rows) implements Computed {}
}
