/** Derives graphs from a graph, and reads and trims its contents. */
@NullMarked
package io.github.gdsspring.internal.catalog;

import org.jspecify.annotations.NullMarked;
