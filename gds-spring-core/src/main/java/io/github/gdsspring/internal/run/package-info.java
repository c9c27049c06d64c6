/** From an algorithm to a checked and priced call. */
@NullMarked
package io.github.gdsspring.internal.run;

import org.jspecify.annotations.NullMarked;
