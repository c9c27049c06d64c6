/** The benchmarks. {@code docs/performance.md} has their method and results. */
@NullMarked
package io.github.gdsspring.benchmarks;

import org.jspecify.annotations.NullMarked;
