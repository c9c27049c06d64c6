package io.github.gdsspring.samples.support;

/** Ends a command with a message that names the cause and the fix. */
public final class SampleException extends RuntimeException {

    public SampleException(String message) {
        super(message);
    }

    SampleException(String message, Throwable cause) {
        super(message, cause);
    }
}
