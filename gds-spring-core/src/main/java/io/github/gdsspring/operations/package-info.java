/** Watching and steering what runs: status, progress, events and observations. */
@NullMarked
package io.github.gdsspring.operations;

import org.jspecify.annotations.NullMarked;
