/** What the samples share to run from a command line: options, files and printing. Their jobs need none of it. */
@NullMarked
package io.github.gdsspring.samples.support;

import org.jspecify.annotations.NullMarked;
