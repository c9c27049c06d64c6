/** Storing results: the new layer, its scope, the checks before it is written, and the batches that write it. */
@NullMarked
package io.github.gdsspring.internal.publish;

import org.jspecify.annotations.NullMarked;
