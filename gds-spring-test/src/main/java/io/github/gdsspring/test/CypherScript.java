package io.github.gdsspring.test;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Splits a file at the semicolons that are in no string, quoted name or comment. */
final class CypherScript {

    /** Exports are written with these, and need none: every statement commits. */
    private static final Set<String> IGNORED_COMMANDS = Set.of(":begin", ":commit");

    private final String file;
    private final String text;
    private int position;
    private int line = 1;

    private CypherScript(String file, String text) {
        this.file = file;
        // Within strings too, so that the data does not depend on how git checked the file out.
        this.text = text.replaceFirst("^\\uFEFF", "").replace("\r\n", "\n").replace('\r', '\n');
    }

    static List<Statement> split(String file, String text) {
        return new CypherScript(file, text).statements();
    }

    private List<Statement> statements() {
        List<Statement> statements = new ArrayList<>();
        while (position < text.length()) {
            char next = text.charAt(position);
            if (next == ':') {
                skipCommand();
            } else if (next == ';' || Character.isWhitespace(next) || at("//") || at("/*")) {
                skipToken();
            } else {
                statements.add(statement());
            }
        }
        return statements;
    }

    private Statement statement() {
        int start = position;
        int firstLine = line;
        while (position < text.length() && !at(";")) {
            skipToken();
        }
        return new Statement(text.substring(start, position).strip(), firstLine);
    }

    private void skipCommand() {
        int end = endOfLine();
        String command = text.substring(position, end).replace(";", "").strip();
        if (!IGNORED_COMMANDS.contains(command.toLowerCase(Locale.ROOT))) {
            throw error("has '%s', which is a command of Cypher Shell and not Cypher. Remove it".formatted(command));
        }
        moveTo(end);
    }

    private void skipToken() {
        char next = text.charAt(position);
        if (at("//")) {
            moveTo(endOfLine());
        } else if (at("/*")) {
            int end = text.indexOf("*/", position + 2);
            if (end < 0) {
                throw error("opens a comment that is never closed");
            }
            moveTo(end + 2);
        } else if (next == '\'' || next == '"' || next == '`') {
            moveTo(afterClosing(next));
        } else {
            moveTo(position + 1);
        }
    }

    /** A name escapes its backtick by doubling it, which reads here as two names in a row. */
    private int afterClosing(char quote) {
        int index = position + 1;
        while (index < text.length() && text.charAt(index) != quote) {
            index += text.charAt(index) == '\\' && quote != '`' ? 2 : 1;
        }
        if (index >= text.length()) {
            throw error("opens a %s that is never closed".formatted(quote));
        }
        return index + 1;
    }

    private boolean at(String token) {
        return text.startsWith(token, position);
    }

    private int endOfLine() {
        int end = text.indexOf('\n', position);
        return end < 0 ? text.length() : end;
    }

    private void moveTo(int end) {
        for (; position < end; position++) {
            line += text.charAt(position) == '\n' ? 1 : 0;
        }
    }

    private IllegalArgumentException error(String problem) {
        return new IllegalArgumentException("Line %d of the fixture %s %s.".formatted(line, file, problem));
    }

    /** One statement, and the line on which it starts. */
    record Statement(String text, int line) {}
}
