/** Health, the {@code gds} endpoint and meters. Each needs its part of Actuator on the class path. */
@NullMarked
package io.github.gdsspring.autoconfigure.actuate;

import org.jspecify.annotations.NullMarked;
