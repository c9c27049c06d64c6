/** Where graphs live. The only code that calls GDS. */
@NullMarked
package io.github.gdsspring.internal.engine;

import org.jspecify.annotations.NullMarked;
