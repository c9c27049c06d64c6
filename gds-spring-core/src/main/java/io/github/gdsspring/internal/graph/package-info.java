/** The life of a graph, from its lease to its drop. */
@NullMarked
package io.github.gdsspring.internal.graph;

import org.jspecify.annotations.NullMarked;
