package io.github.gdsspring.algorithm;

import io.github.gdsspring.internal.option.OptionValues.NodeReference;
import org.springframework.util.Assert;

/**
 * Names a node of the database, by a business key or by its element id.
 *
 * <p>A component of this type in a row's record identifies the row's node. Such references are equal across results,
 * so they serve as map keys when joining several results, and as the nodes of values to publish.
 */
public sealed interface NodeRef {

    /** Refers to the one node with this label whose property has this value. */
    static NodeRef of(String label, String key, Object value) {
        return new ByProperty(label, key, value);
    }

    /** Refers to the node with this element id. Neo4j gives the id of a deleted node to a later one. */
    static NodeRef ofElementId(String elementId) {
        return new ByElementId(elementId);
    }

    /** Refers to the node with this key, in a graph that was built from edges in Java or generated. */
    static NodeRef ofKey(Object key) {
        return new ByOwnKey(key);
    }

    /** A node that is not in the database, named by the caller's own key. */
    @NodeReference
    record ByOwnKey(Object key) implements NodeRef {

        public ByOwnKey {
            Assert.notNull(key, "The key must not be null");
        }

        @Override
        public String toString() {
            return "(key " + key + ")";
        }
    }

    /** A node named by a business key. */
    @NodeReference
    record ByProperty(String label, String key, Object value) implements NodeRef {

        public ByProperty {
            Assert.hasText(label, "The label must not be empty");
            Assert.hasText(key, "The key must not be empty");
            Assert.notNull(value, "The key's value must not be null");
        }

        @Override
        public String toString() {
            return "(:" + label + " {" + key + ": " + (value instanceof String ? "'" + value + "'" : value) + "})";
        }
    }

    /** A node named by its element id. */
    @NodeReference
    record ByElementId(String elementId) implements NodeRef {

        public ByElementId {
            Assert.hasText(elementId, "The element id must not be empty");
        }

        @Override
        public String toString() {
            return "(element id " + elementId + ")";
        }
    }
}
