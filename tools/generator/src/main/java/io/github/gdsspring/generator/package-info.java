/** Turns the spec of the algorithms into Java classes and a reference table. */
@NullMarked
package io.github.gdsspring.generator;

import org.jspecify.annotations.NullMarked;
