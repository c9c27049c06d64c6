/** One exception for each cause that a caller can act on, all within Spring's {@code DataAccessException}. */
@NullMarked
package io.github.gdsspring.error;

import org.jspecify.annotations.NullMarked;
