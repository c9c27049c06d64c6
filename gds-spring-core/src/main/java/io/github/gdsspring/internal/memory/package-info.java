/** Prices of graphs, and admission to the heap that all instances share. */
@NullMarked
package io.github.gdsspring.internal.memory;

import org.jspecify.annotations.NullMarked;
