/** Scores pairs of stored nodes by their neighbourhoods. */
@NullMarked
package io.github.gdsspring.link;

import org.jspecify.annotations.NullMarked;
