package io.github.gdsspring.internal.store;

/**
 * The Cypher for "this element is still there". One that is deleted while it is being read seems to have no labels and
 * no properties. A commit removes the element before them, so what was read is sound if this holds afterwards: put it
 * in the {@code WHERE} of the {@code WITH} that reads the values.
 */
public final class Existence {

    private Existence() {}

    public static String ofNode(String variable) {
        return "EXISTS { MATCH (gdsAgain) WHERE id(gdsAgain) = id(%s) }".formatted(variable);
    }

    public static String ofRelationship(String variable) {
        return "EXISTS { MATCH ()-[gdsAgain]->() WHERE id(gdsAgain) = id(%s) }".formatted(variable);
    }
}
