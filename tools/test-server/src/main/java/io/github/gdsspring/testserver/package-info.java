/** The server and the data that this project's own tests share. */
@NullMarked
package io.github.gdsspring.testserver;

import org.jspecify.annotations.NullMarked;
