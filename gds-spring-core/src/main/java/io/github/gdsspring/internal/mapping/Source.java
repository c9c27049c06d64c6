package io.github.gdsspring.internal.mapping;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.result.StoredNode;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Where one component of a row comes from.
 *
 * @param column the column
 * @param part what is taken from it
 * @param property the node's property, for {@link Part#PROPERTY}; otherwise empty
 */
public record Source(String column, Part part, String property) {

    public static Source value(String column) {
        return new Source(column, Part.VALUE, "");
    }

    /**
     * Finds a component's source.
     *
     * @param columns all columns
     * @param nodeColumns those that hold a node, or a list of nodes
     * @param rowNodes those that hold one node
     */
    static Source of(
            RecordShape shape,
            RecordShape.Component component,
            List<String> columns,
            List<String> nodeColumns,
            List<String> rowNodes) {
        String path = Objects.requireNonNullElse(component.path(), component.name());
        Part wholeNode = wholeNode(component);
        if (columns.contains(path)) {
            return new Source(path, wholeNode != null && nodeColumns.contains(path) ? wholeNode : Part.VALUE, "");
        }
        if (component.path() != null) {
            String column = path.contains(".") ? path.substring(0, path.indexOf('.')) : path;
            if (!nodeColumns.contains(column)) {
                throw new RowMappingException("%s has @Yield(\"%s\"), but there is no %s '%s'.%s"
                        .formatted(
                                shape.describe(component),
                                path,
                                column.equals(path) ? "column" : "column of nodes",
                                column,
                                Spelling.hint(column, column.equals(path) ? columns : nodeColumns)));
            }
            return new Source(column, Part.PROPERTY, path.substring(column.length() + 1));
        }
        if (rowNodes.size() != 1) {
            throw new RowMappingException("%s is none of the columns %s, and %s"
                    .formatted(
                            shape.describe(component),
                            columns,
                            nodeColumns.isEmpty()
                                    ? "the row has no node to read it from."
                                    : "it is not clear which node to read it from. Say so, as in @Yield(\"%s\")."
                                            .formatted(nodeColumns.get(0) + (wholeNode == null ? "." + path : ""))));
        }
        return wholeNode != null
                ? new Source(rowNodes.get(0), wholeNode, "")
                : new Source(rowNodes.get(0), Part.PROPERTY, path);
    }

    private static @Nullable Part wholeNode(RecordShape.Component component) {
        Class<?> type = component.elementClass();
        if (type == NodeRef.class) {
            return Part.ELEMENT_ID;
        }
        return type == StoredNode.class ? Part.NODE : null;
    }

    @Override
    public String toString() {
        return part == Part.PROPERTY ? "the property '" + property + "'" : "the column '" + column + "'";
    }

    /** What is taken from a column. All but the value are read from its node, or from each of its nodes. */
    public enum Part {
        VALUE,
        PROPERTY,
        ELEMENT_ID,
        NODE
    }
}
