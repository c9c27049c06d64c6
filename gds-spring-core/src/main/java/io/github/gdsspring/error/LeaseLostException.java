package io.github.gdsspring.error;

/** The graph's lease ended early, so its node ids may now belong to other nodes. Project it again. */
public final class LeaseLostException extends GraphGoneException {

    public LeaseLostException(String message) {
        super(message);
    }

    public LeaseLostException(String message, Throwable cause) {
        super(message, cause);
    }
}
