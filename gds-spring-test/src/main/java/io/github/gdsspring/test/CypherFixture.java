package io.github.gdsspring.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Cypher files that are run and committed before each test of a {@link GdsTest}. They add up: those of enclosing classes
 * and superclasses run first, then the class's, then the method's.
 *
 * <p>A file is UTF-8, with semicolons between its statements. Each statement has a transaction of its own, so schema and
 * data may share a file.
 */
@Target({ElementType.TYPE, ElementType.METHOD})
@Retention(RetentionPolicy.RUNTIME)
@Documented
public @interface CypherFixture {

    /** The files, from the root of the class path unless they start with {@code file:}. */
    String[] value();
}
