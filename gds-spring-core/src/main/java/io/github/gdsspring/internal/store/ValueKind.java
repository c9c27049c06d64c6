package io.github.gdsspring.internal.store;

/** What a node property holds, from the narrowest kind to the widest. */
public enum ValueKind {
    INTEGER,
    FLOAT,
    INTEGER_LIST,
    FLOAT_LIST;

    public boolean isList() {
        return this == INTEGER_LIST || this == FLOAT_LIST;
    }
}
