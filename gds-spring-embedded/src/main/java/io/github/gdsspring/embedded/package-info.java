/** Real Neo4j with OpenGDS as a child process. Start at {@link io.github.gdsspring.embedded.EmbeddedNeo4j}. */
@NullMarked
package io.github.gdsspring.embedded;

import org.jspecify.annotations.NullMarked;
