package io.github.gdsspring.generator;

import java.util.Collection;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The layout of generated Java. */
final class Java {

    static final String PACKAGE = "io.github.gdsspring.algorithm";

    private static final int COMMENT_WIDTH = 105;

    private static final List<String> IMPORTS = List.of(
            PACKAGE + ".AlgorithmSpec.Column",
            PACKAGE + ".AlgorithmSpec.Kind",
            PACKAGE + ".AlgorithmSpec.Role",
            PACKAGE + ".AlgorithmSpec.Trait",
            "io.github.gdsspring.projection.Orientation",
            "io.github.gdsspring.result.StoredNode",
            "io.github.gdsspring.result.Yield",
            "java.util.Collection",
            "java.util.List",
            "java.util.Map",
            "java.util.Set",
            "org.jspecify.annotations.Nullable",
            "org.springframework.lang.CheckReturnValue");

    private Java() {}

    /** Returns a type's file, with the imports that it uses. */
    static String file(String type) {
        String imports = IMPORTS.stream()
                .filter(name -> Pattern.compile("\\b" + name.substring(name.lastIndexOf('.') + 1) + "\\b")
                        .matcher(type)
                        .find())
                .map(name -> "import " + name + ";\n")
                .collect(Collectors.joining());
        return "// Generated from src/main/spec. Change the spec, not this file.\npackage " + PACKAGE + ";\n\n"
                + (imports.isEmpty() ? "" : imports + "\n") + type;
    }

    static String type(String header, List<String> members) {
        return header + " {\n\n" + String.join("\n", members).indent(4).replaceAll("(?m)^ +$", "") + "}\n";
    }

    static String method(String header, String expression) {
        return header + " {\n    return " + expression + ";\n}\n";
    }

    static String javadoc(String text, List<String> tags) {
        if (tags.isEmpty() && text.length() < COMMENT_WIDTH) {
            return "/** " + text + " */\n";
        }
        return "/**\n" + wrap(text) + (tags.isEmpty() ? "" : " *\n" + join(tags, Java::wrap, "")) + " */\n";
    }

    private static String wrap(String text) {
        return text.replaceAll("(.{1," + COMMENT_WIDTH + "})(?: |$)", " * $1\n");
    }

    /** Returns arguments or components in brackets, a line each if there are several. */
    static String brackets(List<String> items) {
        return items.size() < 2
                ? "(" + String.join("", items) + ")"
                : "(\n" + String.join(",\n", items).indent(8).stripTrailing() + ")";
    }

    static <T> String join(Collection<T> items, Function<T, String> text, String separator) {
        return items.stream().map(text).collect(Collectors.joining(separator));
    }

    static String capitalize(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
