/** The entry points: {@code GdsGraphs} projects a graph, and {@code ProjectedGraph} runs algorithms on it. */
@NullMarked
package io.github.gdsspring;

import org.jspecify.annotations.NullMarked;
