package io.github.gdsspring.generator;

import java.util.List;
import java.util.function.Predicate;

/**
 * The row or summary of one mode.
 *
 * @param owner the interface that declares its record for several algorithms; empty if the algorithm does
 */
record Result(Mode mode, String owner, String ownerDoc, List<Column> columns) {

    boolean shared() {
        return !owner.isEmpty();
    }

    /** Leaves out columns by name. A ready-made row has only those of both lines, so that it maps on either. */
    Result without(Predicate<String> name) {
        return new Result(
                mode,
                owner,
                ownerDoc,
                columns.stream().filter(column -> !name.test(column.name())).toList());
    }

    String typeName(String className) {
        return (shared() ? owner : className) + "." + mode.recordName;
    }
}
