/** The statements on stored results and on their records. Like every {@code internal} package, not part of the API. */
@NullMarked
package io.github.gdsspring.internal.store.result;

import org.jspecify.annotations.NullMarked;
