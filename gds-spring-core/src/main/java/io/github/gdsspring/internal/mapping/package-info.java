/** From the driver's values to users' records. */
@NullMarked
package io.github.gdsspring.internal.mapping;

import org.jspecify.annotations.NullMarked;
