package io.github.gdsspring.internal.cypher;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.internal.text.Messages;
import java.util.regex.Pattern;
import org.neo4j.cypherdsl.support.schema_name.SchemaNames;

/** The one place where a user's name becomes part of a statement's text. */
public final class Identifiers {

    private static final Pattern PROCEDURE = Pattern.compile("gds(\\.[A-Za-z][A-Za-z0-9_]*)+");

    /** Neo4j's own limit, which older servers find only after parsing the whole name. */
    private static final int LONGEST_NAME = 16_383;

    private Identifiers() {}

    /** Quotes a label, relationship type, property or column. */
    public static String quote(String name) {
        if (name.length() > LONGEST_NAME) {
            throw new UnknownNameException(
                    "The name '%s' has %d characters, but a label, type or property has at most %d. Check where it comes from, or shorten it."
                            .formatted(Messages.start(name), name.length(), LONGEST_NAME),
                    name,
                    null);
        }
        // SchemaNames reads these as already escaped, so the statement would name something else.
        if (name.contains("``") || name.contains("\\")) {
            throw new InvalidOptionException(
                    "The name '%s' has a backslash or two backticks in a row, which cannot be quoted safely. Rename it."
                            .formatted(Messages.start(name)));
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
