package io.github.gdsspring.error;

/** The new result failed a shape gate. The old one stays. */
public final class ShapeRejectedException extends PublishRefusedException {

    public ShapeRejectedException(String message) {
        super(message);
    }
}
