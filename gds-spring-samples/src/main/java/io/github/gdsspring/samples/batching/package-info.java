/** Links events into a forest that shows who was connected when, in parallel transactions that never deadlock. */
@NullMarked
package io.github.gdsspring.samples.batching;

import org.jspecify.annotations.NullMarked;
