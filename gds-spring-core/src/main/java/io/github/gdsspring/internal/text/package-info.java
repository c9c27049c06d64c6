/** The text of messages. Like every {@code internal} package, not part of the API. */
@NullMarked
package io.github.gdsspring.internal.text;

import org.jspecify.annotations.NullMarked;
