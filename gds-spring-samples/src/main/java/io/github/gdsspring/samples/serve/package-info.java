/** Runs the other samples' schedules, and serves their jobs and results over HTTP on loopback. */
@NullMarked
package io.github.gdsspring.samples.serve;

import org.jspecify.annotations.NullMarked;
