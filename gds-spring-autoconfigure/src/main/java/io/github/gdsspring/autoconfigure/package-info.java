/** The library's beans, from the {@code analytics.gds.*} properties. */
@NullMarked
package io.github.gdsspring.autoconfigure;

import org.jspecify.annotations.NullMarked;
