/** Statements, parameters and names. Like every {@code internal} package, not part of the API. */
@NullMarked
package io.github.gdsspring.internal.cypher;

import org.jspecify.annotations.NullMarked;
