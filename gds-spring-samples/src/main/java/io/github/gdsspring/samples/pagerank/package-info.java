/** Finds the most central people among friends. The smallest sample. */
@NullMarked
package io.github.gdsspring.samples.pagerank;

import org.jspecify.annotations.NullMarked;
