/** Makes graphs that do not come from the store, and reads and trims their contents. */
@NullMarked
package io.github.gdsspring.internal.catalog;

import org.jspecify.annotations.NullMarked;
