/** Tests of an application's own jobs, on a real server: start at {@link io.github.gdsspring.test.GdsTest}. */
@NullMarked
package io.github.gdsspring.test;

import org.jspecify.annotations.NullMarked;
