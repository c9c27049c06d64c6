package io.github.gdsspring.result;

/**
 * What became of an algorithm's rows.
 *
 * @param rows the rows handed over
 * @param deletedRows the rows left out because one of their nodes has been deleted since the projection
 * @param zeroVectors the nodes that got no cosine neighbours because their vector is zero
 */
public record RowCounts(long rows, long deletedRows, long zeroVectors) {}
