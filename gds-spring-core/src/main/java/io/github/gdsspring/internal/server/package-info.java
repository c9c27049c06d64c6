/** All talk with the driver, and all knowledge of the server's procedures and error texts. */
@NullMarked
package io.github.gdsspring.internal.server;

import org.jspecify.annotations.NullMarked;
