/** Background jobs, their ShedLock locks and their end at shutdown. */
@NullMarked
package io.github.gdsspring.autoconfigure.job;

import org.jspecify.annotations.NullMarked;
