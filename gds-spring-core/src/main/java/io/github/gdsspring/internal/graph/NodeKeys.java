package io.github.gdsspring.internal.graph;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.NodeNotInGraphException;
import io.github.gdsspring.internal.cypher.Parameters;
import org.jspecify.annotations.Nullable;

/** The keys of nodes that are not in the database, and the numbers by which the server knows them. */
public interface NodeKeys {

    Object keyOf(long id);

    /** Returns null if no node has the key. */
    @Nullable
    Long idOf(Object key);

    /** Returns the keys of nodes that are their own numbers, from 0. */
    static NodeKeys numbers(long count) {
        return new NodeKeys() {
            @Override
            public Object keyOf(long id) {
                return id;
            }

            @Override
            public @Nullable Long idOf(Object key) {
                return Parameters.convert(key) instanceof Long id && id >= 0 && id < count ? id : null;
            }
        };
    }

    /** Returns the number of the node that a reference names, or throws. */
    default long require(NodeRef node) {
        if (!(node instanceof NodeRef.ByOwnKey own)) {
            throw new InvalidOptionException(
                    "%s names a node of the database, but this graph's nodes are not stored. Use NodeRef.ofKey."
                            .formatted(node));
        }
        Long id = idOf(own.key());
        if (id == null) {
            throw new NodeNotInGraphException("The graph has no node %s. Check the key, and that it is a %s there too."
                    .formatted(node, own.key().getClass().getSimpleName()));
        }
        return id;
    }
}
