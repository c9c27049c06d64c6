package io.github.gdsspring.publish;

/**
 * The outline of a layer of results, within the scope of one {@code replace}.
 *
 * @param count its relationships, or its nodes with a value
 * @param coveredNodes the nodes that have a value, or at which a relationship starts
 * @param nodesInScope the nodes that it could cover
 * @param meanScore the mean of its first numeric property other than a community id; NaN if there is none
 * @param communities the number of communities; 0 if it has no community id
 */
public record Shape(long count, long coveredNodes, long nodesInScope, double meanScore, long communities) {

    /** Returns the share of the nodes in scope that are covered. */
    public double coverage() {
        return nodesInScope == 0 ? 0 : (double) coveredNodes / nodesInScope;
    }
}
