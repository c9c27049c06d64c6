package io.github.gdsspring.internal.server;

/** The kinds of name that a database keeps. */
public enum NameKind {
    LABEL("label"),
    TYPE("relationship type"),
    PROPERTY("property");

    private final String word;

    NameKind(String word) {
        this.word = word;
    }

    @Override
    public String toString() {
        return word;
    }
}
