/** Parallel writes in which no two transactions share a weakly connected component. */
@NullMarked
package io.github.gdsspring.batch;

import org.jspecify.annotations.NullMarked;
