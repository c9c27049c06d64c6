package io.github.gdsspring.internal.cypher;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.regex.Pattern;
import org.neo4j.cypherdsl.support.schema_name.SchemaNames;

/** The one place where a user's name becomes part of a statement's text. */
public final class Identifiers {

    private static final Pattern PROCEDURE = Pattern.compile("gds(\\.[A-Za-z][A-Za-z0-9_]*)+");

    private Identifiers() {}

    /** Quotes a label, relationship type, property or column. */
    public static String quote(String name) {
        // SchemaNames reads these as already escaped, so the statement would name something else.
        if (name.contains("``") || name.contains("\\")) {
            throw new InvalidOptionException(
                    "The name '%s' has a backslash or two backticks in a row, which cannot be quoted safely. Rename it."
                            .formatted(name));
        }
        return SchemaNames.sanitize(name, true)
                .orElseThrow(() -> new InvalidOptionException("A label, type or property name is empty."));
    }

    /** Returns the name of a GDS procedure, which needs no quoting, or refuses it. */
    public static String procedure(String name) {
        if (!PROCEDURE.matcher(name).matches()) {
            throw new InvalidOptionException(
                    "'%s' is not the name of a GDS procedure, such as gds.pageRank.".formatted(name));
        }
        return name;
    }
}
