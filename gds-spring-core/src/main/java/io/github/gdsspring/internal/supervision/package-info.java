/** How a job stops, and hears from, the graphs that its thread projects. */
@NullMarked
package io.github.gdsspring.internal.supervision;

import org.jspecify.annotations.NullMarked;
