/** Recommends products from what similar customers bought, or from similar products. */
@NullMarked
package io.github.gdsspring.samples.recommend;

import org.jspecify.annotations.NullMarked;
