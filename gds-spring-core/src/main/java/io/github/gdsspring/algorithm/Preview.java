package io.github.gdsspring.algorithm;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks what GDS's manual calls alpha or beta, on either line: a later server may change or drop it. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Preview {

    /** Returns how far GDS has taken it. */
    Tier value();

    /** The stages before GDS calls a feature ready for production. */
    enum Tier {
        /** Experimental. */
        ALPHA,
        /** A candidate for production. */
        BETA
    }
}
