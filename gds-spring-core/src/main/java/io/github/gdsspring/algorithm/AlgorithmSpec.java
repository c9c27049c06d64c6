package io.github.gdsspring.algorithm;

import java.util.List;
import java.util.Set;

/** The facts about an algorithm that checks, statements and mappers are derived from. */
public sealed interface AlgorithmSpec permits Definition.Spec {

    /** Returns the procedure's name without its mode, such as {@code gds.pageRank}. */
    String procedure();

    /** Returns the columns of the stream mode; none when they are to be asked of the server. */
    List<Column> columns();

    /** Returns what the algorithm demands and how its result is shaped. */
    Set<Trait> traits();

    /** Returns the options whose values name relationship properties. */
    List<String> weightOptions();

    default boolean has(Trait trait) {
        return traits().contains(trait);
    }

    /** Returns the full name of the procedure that runs a mode. */
    default String procedure(Algorithm.Mode mode) {
        return has(Trait.NO_MODE_SUFFIX) ? procedure() : procedure() + "." + mode;
    }

    /**
     * A column of the stream mode.
     *
     * @param name its name after {@code YIELD}
     * @param kind what it holds
     * @param roles what it means
     */
    record Column(String name, Kind kind, Set<Role> roles) {

        public Column {
            roles = Set.copyOf(roles);
        }

        public static Column of(String name, Kind kind, Role... roles) {
            return new Column(name, kind, Set.of(roles));
        }
    }

    /** What a column holds. */
    enum Kind {
        /** The id of a node. */
        NODE,
        /** A list of node ids. */
        NODES,
        /** A number that is never null. */
        NUMBER,
        /** Anything else, or null. An older server may lack such a column. */
        OTHER
    }

    /** What a column means. */
    enum Role {
        /** {@code top} takes the highest. */
        SCORE,
        /** {@code top} takes the lowest. */
        COST,
        /** The value that {@code replace} stores on the node or relationship. */
        RESULT,
        /** The id of a community, for which {@code replace} stores one that lasts. */
        COMMUNITY,
        /** The ids of a node's communities at every level, from the smallest up. */
        LEVELS,
        /** A list of floats, which {@code replace} stores without fetching it. */
        VECTOR,
        /** The node that gets the property, or at which the relationship starts. */
        SOURCE,
        /** The node at which the relationship ends. */
        TARGET
    }

    /** What an algorithm demands, and how its result is shaped. */
    enum Trait {
        /** Runs on undirected relationships only. */
        NEEDS_UNDIRECTED,
        /** Gives right answers with negative weights. */
        ALLOWS_NEGATIVE_WEIGHTS,
        /** Streams at most one row for each node. */
        ROW_PER_NODE,
        /** Streams at most {@code topK} rows for each node. */
        TOP_K_PER_NODE,
        /** Compares nodes by their outgoing relationships, so only one side of a bipartite graph has results. */
        COMPARES_NEIGHBOURS,
        /** Compares the vectors in {@code nodeProperties}, by cosine unless told otherwise. */
        COMPARES_VECTORS,
        /** Sums vectors along outgoing relationships, so that they end up zero where those lead nowhere. */
        PROPAGATES_VECTORS,
        /** Runs on directed relationships only. */
        NEEDS_DIRECTED,
        /** Is right only on a graph without cycles. */
        NEEDS_NO_CYCLE,
        /** Takes weights as costs, so that a relationship of weight 0 is free, and not as good as absent. */
        WEIGHTS_ARE_COSTS,
        /** Is right only if no weight is less than the distance between its nodes in nautical miles. */
        WEIGHTS_ARE_DISTANCES,
        /** Streams a row in which the root of its tree is its own parent, and which stands for no relationship. */
        ROOT_IS_OWN_PARENT,
        /** Takes the property name given to mutate or write as a suffix for names of its own. */
        SUFFIXES_PROPERTIES,
        /** Streams other values than it stores, so that {@code replace} takes them from its mutate mode. */
        STORES_OTHER_VALUES,
        /** Gives the community -1 to the nodes that belong to none. */
        MARKS_NOISE,
        /** Has one procedure, whose name does not end in its mode. */
        NO_MODE_SUFFIX
    }
}
