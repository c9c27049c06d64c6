package io.github.gdsspring.algorithm;

import java.util.List;
import java.util.Map;
import java.util.Optional;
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

    /** Returns the names of its options. */
    List<String> options();

    /** Returns what a node property must hold, by the option that names it. Other options take any. */
    Map<String, Input> inputs();

    /** Returns the algorithm that, run on no relationships, gives the answer where this one fails for lack of work. */
    Optional<AlgorithmSpec> standIn();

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

    /** What a node property must hold. A vector is a list of floats. */
    enum Input {
        INTEGERS,
        FLOATS,
        NUMBERS,
        VECTORS,
        FLOATS_OR_VECTORS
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
        /** Takes a negative seed as none. */
        ALLOWS_NEGATIVE_SEEDS,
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
        /** Fails on a relationship from a node to itself. */
        NEEDS_NO_LOOP,
        /** Fails without relationships. The answer is then its stand-in's, or empty if it has none. */
        NEEDS_A_RELATIONSHIP,
        /** Fails if no node changes its community. The answer is then its stand-in's. */
        NEEDS_A_MOVE,
        /** From seeds that nodes share, gives different communities of its later levels the same id. So it runs only the first. */
        ONE_LEVEL_FROM_SEEDS,
        /** Fails under {@code nodeLabels}, and so runs on a copy. */
        NEEDS_ALL_LABELS,
        /** Fails on a single node. */
        NEEDS_TWO_NODES,
        /** Fails on several relationship types or follows only one, and so runs on a copy in which they are one. */
        NEEDS_ONE_TYPE,
        /** Fails to mutate while it logs its progress. */
        NEEDS_NO_PROGRESS_LOG,
        /** Adds the right relationships under {@code nodeLabels}. Others join the wrong nodes, and so run on a copy. */
        MUTATES_UNDER_LABELS,
        /** Has a write mode that stores wrong values, or blocks one of GDS's threads for good if it fails. */
        WRITTEN_FROM_STREAM,
        /** Can give NaN or infinity for sound input, so its result is checked before it is kept or stored. */
        MAY_GIVE_NAN,
        /** Allocates arrays that reach up to the highest community id that it is given. */
        INDEXES_BY_COMMUNITY,
        /** Allocates a bucket for each {@code delta} of the highest cost. */
        BUCKETS_COSTS,
        /** Adds weights up only along the paths that it takes, so a huge one elsewhere does no harm. */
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
