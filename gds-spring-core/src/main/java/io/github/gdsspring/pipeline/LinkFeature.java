package io.github.gdsspring.pipeline;

/** How the properties of two nodes become the features of their pair. */
public enum LinkFeature {
    /** The product of each two elements. */
    HADAMARD,
    /** The squared difference of each two elements. */
    L2,
    /** One number: the cosine of the angle between the vectors. */
    COSINE,
    /** For each property, which must be a single number, 1 if both nodes have the same and 0 if not. */
    SAME_CATEGORY
}
