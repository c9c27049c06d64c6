package io.github.gdsspring.embedded;

/** The embedded server could not be fetched or started. The message names the cause and the fix. */
public class EmbeddedNeo4jException extends RuntimeException {

    public EmbeddedNeo4jException(String message) {
        super(message);
    }

    public EmbeddedNeo4jException(String message, Throwable cause) {
        super(message, cause);
    }
}
