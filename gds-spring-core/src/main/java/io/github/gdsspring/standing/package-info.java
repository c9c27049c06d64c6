/** Graphs that stay projected, for work at request time. */
@NullMarked
package io.github.gdsspring.standing;

import org.jspecify.annotations.NullMarked;
