/** What Spring's ahead-of-time processing needs to know. */
@NullMarked
package io.github.gdsspring.internal.aot;

import org.jspecify.annotations.NullMarked;
