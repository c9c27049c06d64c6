/** Describes graphs, and says how to make one from another, or at random. */
@NullMarked
package io.github.gdsspring.catalog;

import org.jspecify.annotations.NullMarked;
