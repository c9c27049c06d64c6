/** Sessions, transactions and errors: the only code that uses the driver. The store and the engine talk through it. */
@NullMarked
package io.github.gdsspring.internal.server;

import org.jspecify.annotations.NullMarked;
