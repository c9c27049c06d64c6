/** The command line that runs a sample. Each sample is a package below this one. */
@NullMarked
package io.github.gdsspring.samples;

import org.jspecify.annotations.NullMarked;
