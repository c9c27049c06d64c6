package io.github.gdsspring.batch;

import io.github.gdsspring.internal.text.Messages;
import java.util.Collection;
import java.util.List;
import org.springframework.dao.InvalidDataAccessApiUsageException;

/** Relationships that the projection leaves out join the components of work items. Nothing was written. */
public final class NarrowPartitionException extends InvalidDataAccessApiUsageException {

    private final String[] types;

    public NarrowPartitionException(String message, Collection<String> types) {
        super(Messages.brief(message));
        this.types = types.toArray(String[]::new);
    }

    /** Returns the relationship types that were found to join components. */
    public List<String> getTypes() {
        return List.of(types);
    }
}
