package io.github.gdsspring.internal.batch;

/**
 * A work item.
 *
 * @param id its node's id, which is sound only while the lease lasts
 * @param key its name in the report
 */
record Item(long id, Object key) {}
