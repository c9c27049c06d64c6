/** Scores pairs of stored nodes by topological link prediction. */
@NullMarked
package io.github.gdsspring.internal.link;

import org.jspecify.annotations.NullMarked;
