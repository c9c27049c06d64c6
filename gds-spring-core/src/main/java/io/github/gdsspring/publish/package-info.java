/** Storing results in the database, so that reruns never accumulate. */
@NullMarked
package io.github.gdsspring.publish;

import org.jspecify.annotations.NullMarked;
