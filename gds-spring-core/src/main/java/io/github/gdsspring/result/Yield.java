package io.github.gdsspring.result;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says where a record component comes from: a column, such as {@code "score"}, or a property of the node or nodes in a
 * column, such as {@code "node1.id"} or {@code "nodeIds.iata"}.
 *
 * <p>Without it, a component named like a column takes that column, and any other is read from the row's node.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Yield {

    /** Returns the column, or the column, a dot and the property. */
    String value();
}
