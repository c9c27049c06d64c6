package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.publish.StoredResult.Kind;

/** What a record is about: a node property, a relationship type, or the label of community nodes. */
public record ResultName(Kind kind, String name) {

    public ResultName {
        Identifiers.quote(name);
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
