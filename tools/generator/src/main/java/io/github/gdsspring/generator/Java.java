package io.github.gdsspring.generator;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The layout of generated Java. */
final class Java {

    static final String ROOT = "io.github.gdsspring.";

    static final String ALGORITHM = ROOT + "algorithm";

    private static final int COMMENT_WIDTH = 105;

    private static final List<String> IMPORTS = List.of(
            ALGORITHM + ".AlgorithmSpec.Column",
            ALGORITHM + ".AlgorithmSpec.Kind",
            ALGORITHM + ".AlgorithmSpec.Role",
            ALGORITHM + ".AlgorithmSpec.Trait",
            ALGORITHM + ".Algorithm",
            ALGORITHM + ".AlgorithmSpec",
            ALGORITHM + ".Distribution",
            ALGORITHM + ".NodeRef",
            ALGORITHM + ".Preview",
            ROOT + "internal.option.Option",
            ROOT + "internal.option.Range",
            ROOT + "internal.option.Settings",
            ROOT + "internal.option.TuningRange",
            ROOT + "projection.Orientation",
            ROOT + "result.StoredNode",
            ROOT + "result.Yield",
            "java.util.Collection",
            "java.util.List",
            "java.util.Map",
            "java.util.Set",
            "java.util.function.BiFunction",
            "java.util.function.UnaryOperator",
            "org.jspecify.annotations.Nullable",
            "org.springframework.lang.CheckReturnValue");

    private Java() {}

    /** Returns a type's file, with the imports that it uses, of the usual ones and the generated types that are given. */
    static String file(String packageName, String type, Collection<String> generated) {
        String imports = Stream.concat(IMPORTS.stream(), generated.stream())
                .filter(name -> !name.equals(packageName + "." + simpleName(name)))
                .filter(name -> Pattern.compile("(?<![\\w.])" + simpleName(name) + "\\b")
                        .matcher(type)
                        .find())
                .sorted()
                .map(name -> "import " + name + ";\n")
                .collect(Collectors.joining());
        return "// Generated from src/main/spec. Change the spec, not this file.\npackage " + packageName + ";\n\n"
                + (imports.isEmpty() ? "" : imports + "\n") + type;
    }

    private static String simpleName(String name) {
        return name.substring(name.lastIndexOf('.') + 1);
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

    /** Returns the names of these parameters, as the arguments of a call. */
    static String names(List<String> parameters) {
        return join(parameters, parameter -> parameter.substring(parameter.lastIndexOf(' ') + 1), ", ");
    }

    static String literals(List<String> texts) {
        return join(texts, text -> '"' + text + '"', ", ");
    }

    /** Returns the line that marks what is alpha or beta; nothing for an empty tier. */
    static String preview(String tier) {
        return tier.isEmpty() ? "" : "@Preview(Preview.Tier." + constantName(tier) + ")\n";
    }

    static String constantName(String camelCase) {
        return camelCase.replaceAll("[A-Z]", "_$0").toUpperCase(Locale.ROOT);
    }

    static String capitalize(String text) {
        return Character.toUpperCase(text.charAt(0)) + text.substring(1);
    }
}
