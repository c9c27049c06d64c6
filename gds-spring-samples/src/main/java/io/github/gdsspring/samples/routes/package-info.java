/** Answers shortest routes between airports at request time, from a graph that stays in memory. */
@NullMarked
package io.github.gdsspring.samples.routes;

import org.jspecify.annotations.NullMarked;
