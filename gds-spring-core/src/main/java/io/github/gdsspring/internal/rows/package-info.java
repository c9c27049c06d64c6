/** An algorithm's rows: how they travel, and how they are handed over. */
@NullMarked
package io.github.gdsspring.internal.rows;

import org.jspecify.annotations.NullMarked;
