/** Named jobs that run once at a time, and can be watched and cancelled. */
@NullMarked
package io.github.gdsspring.job;

import org.jspecify.annotations.NullMarked;
