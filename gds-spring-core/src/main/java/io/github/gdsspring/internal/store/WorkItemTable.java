package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.column.LongColumn;
import java.util.List;

/**
 * The work items of a run, one to a row, in their order.
 *
 * @param ids their nodes' ids, which are sound only while the lease lasts
 * @param keys their names in the report, as a lazy list
 */
public record WorkItemTable(LongColumn ids, List<Object> keys) {

    public int size() {
        return ids.size();
    }
}
