/** ShedLock's locks, kept in Neo4j. Needs {@code shedlock-core} on the class path. */
@NullMarked
package io.github.gdsspring.autoconfigure.lock;

import org.jspecify.annotations.NullMarked;
