package io.github.gdsspring.publish;

/**
 * What storing a result did. For node properties the counts are of nodes, otherwise of relationships.
 *
 * @param layer the relationship type, or the properties
 * @param created those that are new
 * @param changed those that have a new value
 * @param removed those that are no longer in the result
 * @param unchanged those that were already right
 * @param deletedRows rows left out because one of their nodes has been deleted since the projection
 * @param zeroVectors nodes that got no cosine neighbours because their vector is zero
 * @param communities what became of the communities; all zero if the result has no community id
 * @param shape the new result, as the gates saw it
 * @param previousShape what was there before
 */
public record PublishSummary(
        String layer,
        long created,
        long changed,
        long removed,
        long unchanged,
        long deletedRows,
        long zeroVectors,
        CommunityCounts communities,
        Shape shape,
        Shape previousShape) {

    /** Tells whether the stored result is as it was. */
    public boolean changedNothing() {
        return created + changed + removed == 0;
    }
}
