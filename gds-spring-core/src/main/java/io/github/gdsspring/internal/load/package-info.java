/** From a projection to a graph in the catalog: survey, price, statement. */
@NullMarked
package io.github.gdsspring.internal.load;

import org.jspecify.annotations.NullMarked;
