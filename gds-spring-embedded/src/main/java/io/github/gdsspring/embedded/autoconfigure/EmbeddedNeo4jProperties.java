package io.github.gdsspring.embedded.autoconfigure;

import io.github.gdsspring.embedded.ServerLine;
import java.io.File;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * Settings of the embedded server.
 *
 * @param enabled Whether to start Neo4j with OpenGDS as a child process and connect to it. For development and tests.
 * @param line Release line of Neo4j. The calendar line needs Java 21 or newer.
 * @param heap Largest heap of the server.
 * @param dataDirectory Folder in which the data outlives the application. When not set, the data is temporary.
 * @param javaHome Java installation that runs the server when the application's own is too old for the line.
 */
// Folders are Files because Spring looks a relative Path up on the class path first.
@ConfigurationProperties(EmbeddedNeo4jProperties.PREFIX)
public record EmbeddedNeo4jProperties(
        @DefaultValue("false") boolean enabled,
        @DefaultValue("lts") ServerLine line,
        @DefaultValue("2GB") DataSize heap,
        @Nullable File dataDirectory,
        @Nullable File javaHome) {

    static final String PREFIX = "analytics.gds.embedded";

    public EmbeddedNeo4jProperties {
        Assert.isTrue(
                heap.toMegabytes() >= 128,
                () -> PREFIX + ".heap must be at least 128MB, but is " + heap + ". Give a unit, as in 2GB.");
    }
}
