/** The database's side: its names, counts and keys, and the transaction that keeps node ids from being reused. */
@NullMarked
package io.github.gdsspring.internal.store;

import org.jspecify.annotations.NullMarked;
