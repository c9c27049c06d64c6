package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.text.Messages;
import io.github.gdsspring.publish.StoredResult.Kind;

/** What a record is about: a node property, a relationship type, or the label of community nodes. */
public record ResultName(Kind kind, String name) {

    /** The index of the records takes keys of some 8,000 bytes, and a character can take three. */
    private static final int LONGEST = 2_000;

    public ResultName {
        Identifiers.quote(name);
        if (name.length() > LONGEST) {
            throw new InvalidOptionException(
                    "The name '%s' has %d characters, but that of a result has at most %d. Shorten it."
                            .formatted(Messages.start(name), name.length(), LONGEST));
        }
    }

    public static ResultName ofProperty(String name) {
        return new ResultName(Kind.PROPERTY, name);
    }

    public static ResultName ofType(String name) {
        return new ResultName(Kind.RELATIONSHIPS, name);
    }

    /** Returns what tells its record from all others. */
    String key() {
        return kind + " " + name;
    }

    /** Returns the condition that the node {@code n} has a value under this name. */
    String isHeld() {
        String quoted = Identifiers.quote(name);
        return switch (kind) {
            case PROPERTY -> "n.%s IS NOT NULL".formatted(quoted);
            case RELATIONSHIPS -> "COUNT { (n)-[:%s]->() } > 0".formatted(quoted);
            case COMMUNITY_NODES -> "n:" + quoted;
        };
    }

    @Override
    public String toString() {
        return switch (kind) {
            case PROPERTY -> "the property '%s'".formatted(name);
            case RELATIONSHIPS -> "'%s' relationships".formatted(name);
            case COMMUNITY_NODES -> "the label '%s'".formatted(name);
        };
    }
}
