package io.github.gdsspring.internal.store;

/**
 * A work item.
 *
 * @param id its node's id, which is sound only while the lease lasts
 * @param key its name in the report
 */
public record WorkItem(long id, Object key) {}
