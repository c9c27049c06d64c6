/** Partitions work items by component, proves the partition wide enough, and runs its transactions. */
@NullMarked
package io.github.gdsspring.internal.batch;

import org.jspecify.annotations.NullMarked;
