package io.github.gdsspring.error;

import io.github.gdsspring.internal.text.Messages;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** A label, relationship type or property is unknown to the database, or to the projected graph. */
public final class UnknownNameException extends InvalidDataAccessApiUsageException {

    private final String name;
    private final @Nullable String nearestName;

    public UnknownNameException(String message, String name, @Nullable String nearestName) {
        super(Messages.brief(message.replace(name, Messages.start(name))));
        this.name = name;
        this.nearestName = nearestName;
    }

    /** Returns the name that was asked for. */
    public String getName() {
        return name;
    }

    /** Returns the known name that is spelt most like it, or null if none is close. */
    public @Nullable String getNearestName() {
        return nearestName;
    }
}
