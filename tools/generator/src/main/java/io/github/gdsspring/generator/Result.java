package io.github.gdsspring.generator;

import java.util.List;

/**
 * The row or summary of one mode.
 *
 * @param owner the interface that declares its record for several algorithms; empty if the algorithm does
 */
record Result(Mode mode, String owner, String ownerDoc, List<Column> columns) {

    boolean shared() {
        return !owner.isEmpty();
    }

    String typeName(Algorithm algorithm) {
        return (shared() ? owner : algorithm.className()) + "." + mode.recordName;
    }
}
