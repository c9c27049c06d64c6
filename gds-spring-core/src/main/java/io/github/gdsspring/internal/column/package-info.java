/** Compact columns and sets for results of millions of rows. Like every {@code internal} package, not part of the API. */
@NullMarked
package io.github.gdsspring.internal.column;

import org.jspecify.annotations.NullMarked;
