/** Results as your own records. */
@NullMarked
package io.github.gdsspring.result;

import org.jspecify.annotations.NullMarked;
