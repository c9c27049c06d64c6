package io.github.gdsspring.generator;

import java.util.List;
import java.util.Map;

/**
 * A type of option in the spec.
 *
 * @param rule the factory of the runtime's {@code Option} that checks it
 * @param javaTypes the parameter types that take it, one overload each; none if its step always sets it to true
 */
record OptionType(String name, String rule, List<String> javaTypes) {

    private static final Map<String, OptionType> BUILT_IN = Map.ofEntries(
            type("int", "integer", "int"),
            type("long", "integer", "long"),
            type("double", "decimal", "double"),
            type("seed", "seed", "long"),
            type("boolean", "of", "boolean"),
            type("flag", "of"),
            type("names", "names", "String..."),
            type("ints", "of", "int..."),
            type("text", "of", "String"),
            type("texts", "of", "String...", "Collection<String>"),
            type("textLists", "of", "List<List<String>>"),
            type("longs", "of", "long...", "List<Long>"),
            type("doubles", "of", "double...", "List<Double>"),
            type("vectors", "of", "List<List<Double>>"),
            type("orientation", "of", "Orientation"),
            type("node", "of", "NodeRef"),
            type("nodes", "of", "NodeRef...", "Collection<NodeRef>"),
            type("weightedNodes", "of", "Map<NodeRef, Double>"),
            type("nodeProperty", "nodeProperty", "String"),
            type("nodeProperties", "nodeProperty", "String...", "List<String>"),
            type("propertyMetrics", "nodeProperty", "Map<String, KnnMetric>"),
            type("relationshipProperty", "relationshipProperty", "String"));

    private static Map.Entry<String, OptionType> type(String name, String rule, String... javaTypes) {
        return Map.entry(name, new OptionType(name, rule, List.of(javaTypes)));
    }

    static OptionType named(String name, Map<String, ?> enums) {
        return enums.containsKey(name)
                ? new OptionType(name, "of", List.of(name))
                : Spec.find(BUILT_IN, name, "option type");
    }
}
