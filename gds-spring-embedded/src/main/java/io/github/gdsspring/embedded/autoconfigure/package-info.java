/** Connects a Spring Boot application to the embedded server under {@code analytics.gds.embedded.enabled=true}. */
@NullMarked
package io.github.gdsspring.embedded.autoconfigure;

import org.jspecify.annotations.NullMarked;
