package io.github.gdsspring.internal.store;

import org.neo4j.driver.Value;

/** The nodes that one statement reads. Each has a numbered place, which rows can refer to before the answer arrives. */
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
