/** What to load into a graph, as immutable values. Start at {@code Projection}. */
@NullMarked
package io.github.gdsspring.projection;

import org.jspecify.annotations.NullMarked;
