/** Checks and holds the options of algorithms, predictions, pipelines, candidates and samplers. */
@NullMarked
package io.github.gdsspring.internal.option;

import org.jspecify.annotations.NullMarked;
