package io.github.gdsspring.error;

/** More threads were asked for than the server's GDS licence allows. */
public final class ConcurrencyLimitException extends InvalidOptionException {

    public ConcurrencyLimitException(String message) {
        super(message);
    }

    public ConcurrencyLimitException(String message, Throwable cause) {
        super(message, cause);
    }
}
