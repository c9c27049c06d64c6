/** Loads a graph: plan, reserve, load, verify. */
@NullMarked
package io.github.gdsspring.internal.load;

import org.jspecify.annotations.NullMarked;
