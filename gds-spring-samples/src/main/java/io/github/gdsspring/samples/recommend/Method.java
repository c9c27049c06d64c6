package io.github.gdsspring.samples.recommend;

import java.util.Locale;

/** How the {@code SIMILAR_TO} layer is found. */
public enum Method {

    /** Customers who bought the same products, by Node Similarity. */
    CUSTOMER_SIMILARITY,

    /** Customers whose FastRP embeddings are close, by kNN. It compares far fewer pairs. */
    FASTRP_KNN,

    /** Products that the same customers bought, by Node Similarity. */
    PRODUCT_SIMILARITY;

    /** Returns the name as it is written in properties. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
