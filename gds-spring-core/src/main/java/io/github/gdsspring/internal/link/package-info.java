/** Calls the functions of topological link prediction. */
@NullMarked
package io.github.gdsspring.internal.link;

import org.jspecify.annotations.NullMarked;
