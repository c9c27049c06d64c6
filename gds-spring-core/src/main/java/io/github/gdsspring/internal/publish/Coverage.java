package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.column.NodeSet;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAccumulator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The nodes of a graph at which a result can be, whether or not each has one.
 *
 * @param labels stored labels of which each of the nodes has one; null if they are not known
 * @param named the nodes by the algorithm's own option, where it names them; empty otherwise
 * @param selector tells these nodes from those of other results on the same graph
 * @param isCertain false if an empty result leaves open which of several labels it is about
 */
record Coverage(
        Supplier<NodeSet> nodes, @Nullable Set<String> labels, List<?> named, Object selector, boolean isCertain) {

    static Coverage of(NodeSet nodes) {
        LongAccumulator hash = new LongAccumulator((sum, node) -> sum + HashCommon.murmurHash3(node + 1), 0);
        nodes.forEach(hash::accumulate);
        return new Coverage(() -> nodes, null, List.of(), hash.get(), true);
    }
}
