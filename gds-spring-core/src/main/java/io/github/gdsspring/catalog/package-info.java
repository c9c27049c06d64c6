/** Describes graphs, and says how to make one from another, at random or from edges in Java. */
@NullMarked
package io.github.gdsspring.catalog;

import org.jspecify.annotations.NullMarked;
