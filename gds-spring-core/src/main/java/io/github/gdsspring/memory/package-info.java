/** What a job may cost, and what it would. */
@NullMarked
package io.github.gdsspring.memory;

import org.jspecify.annotations.NullMarked;
