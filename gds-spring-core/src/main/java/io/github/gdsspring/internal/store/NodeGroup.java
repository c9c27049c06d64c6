package io.github.gdsspring.internal.store;

import org.neo4j.driver.Value;

/** Nodes that one answer of the server is about, each at a place that is known before the answer is. */
public interface NodeGroup {

    boolean isGone(int place);

    /** Returns the value of one of the expressions that were read. */
    Value read(int place, int expression);

    /** One node's place in a group. */
    record Slot(NodeGroup group, int place) {

        public boolean isGone() {
            return group.isGone(place);
        }

        public Value read(int expression) {
            return group.read(place, expression);
        }
    }
}
