/** GDS inside the database server: its heap, the budget that all instances share, and the native load. */
@NullMarked
package io.github.gdsspring.internal.engine.plugin;

import org.jspecify.annotations.NullMarked;
