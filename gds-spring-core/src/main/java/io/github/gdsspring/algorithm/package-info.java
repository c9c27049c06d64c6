/** Algorithms as immutable values. Start at {@code Algorithms}. */
@NullMarked
package io.github.gdsspring.algorithm;

import org.jspecify.annotations.NullMarked;
