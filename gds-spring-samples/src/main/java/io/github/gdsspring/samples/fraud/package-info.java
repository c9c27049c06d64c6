/** Finds rings of accounts in transfers and complaints, and scores every account. */
@NullMarked
package io.github.gdsspring.samples.fraud;

import org.jspecify.annotations.NullMarked;
