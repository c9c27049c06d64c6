package io.github.gdsspring.algorithm;

import static java.util.Map.entry;

import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.internal.option.Option;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.core.ResolvableType;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.core.convert.support.DefaultConversionService;
import org.springframework.util.ReflectionUtils;

/**
 * An algorithm made by one of its factories, with arguments that suit {@link TinyGraph}. Factories and steps are found by
 * reflection, so a new entry in the spec is tested as it is.
 */
record Example(Method factory, AbstractAlgorithm<?> algorithm) {

    private static final Map<Mode, String> ACCESSORS = Map.of(
            Mode.STREAM, "rowType",
            Mode.STATS, "statsType",
            Mode.MUTATE, "mutateSummaryType",
            Mode.WRITE, "writeSummaryType");

    /** Arguments by the parameter's name, where any value of its type would not do. */
    private static final Map<String, Object> ARGUMENTS = Map.ofEntries(
            entry("relationshipWeightProperty", "km"),
            entry("capacityProperty", "km"),
            entry("costProperty", "km"),
            entry("seedProperty", "number"),
            entry("communityProperty", "region"),
            entry("useComponents", "region"),
            entry("triangleCountProperty", "region"),
            entry("nodeProperty", "vector"),
            entry("nodeProperties", "vector"),
            entry("featureProperties", "flags"),
            entry("nodeWeightProperty", "size"),
            entry("prizeProperty", "size"),
            entry("latitudeProperty", "latitude"),
            entry("longitudeProperty", "longitude"),
            entry("labelFilter", "Town"),
            entry("sourceNodeFilter", "Town"),
            entry("targetNodeFilter", "Town"),
            entry("hubProperty", "asHub"),
            entry("authProperty", "asAuthority"),
            // HashGNN's memory estimate fails for a small dimension.
            entry("dimension", 512),
            entry("pathTemplates", List.of(List.of("ROAD", "ROAD"))),
            entry("seedCentroids", List.of(List.of(1.0, 1.0), List.of(6.0, 2.0))),
            entry("iterationWeights", List.of(1.0, 0.5)));

    /** Options that an algorithm needs in order to run at all, or on so few nodes, or quickly. */
    private static final Map<String, Map<String, Object>> BASICS = Map.of(
            "hashgnn", Map.of("featureProperties", List.of("flags")),
            "fastRP", Map.of("featureProperties", List.of("flags")),
            "kmeans", Map.of("k", 2),
            "hdbscan", Map.of("samples", 2, "minClusterSize", 2),
            "wcc", Map.of("relationshipWeightProperty", "km"),
            "randomWalk", Map.of("walkLength", 6, "walksPerNode", 2),
            "node2vec", Map.of("walkLength", 4, "walksPerNode", 2, "embeddingDimension", 4));

    private static final Set<String> RIVALS =
            Set.of("bottomK", "bottomN", "consecutiveIds", "generateFeatures", "seedCentroids", "numberOfRestarts");

    /** Returns an example for each overload of each factory, and for each constant of an enum that it takes. */
    static Stream<Example> ofEachFactory() {
        return methods(Algorithms.class)
                .filter(factory -> factory.getReturnType() != NamedAlgorithm.class)
                .flatMap(factory -> calls(factory, null).map(algorithm -> new Example(factory, algorithm)));
    }

    static Stream<Example> ofEachAlgorithm() {
        Set<String> seen = new HashSet<>();
        return ofEachFactory().filter(example -> seen.add(example.toString())).toList().stream();
    }

    /** Returns the algorithm ready to run, made reproducible since some take a seed on one thread only. */
    AbstractAlgorithm<?> runnable() {
        return onAnyType().relationshipTypes("ROAD");
    }

    AbstractAlgorithm<?> onAnyType() {
        AbstractAlgorithm<?> runnable = algorithm.reproducible();
        for (var option : BASICS.getOrDefault(toString(), Map.of()).entrySet()) {
            runnable = runnable.option(option.getKey(), option.getValue());
        }
        return runnable;
    }

    List<Mode> modes() {
        return Stream.of(Mode.values()).filter(mode -> accessor(mode) != null).toList();
    }

    List<Mode> modes(boolean calendar) {
        return modes().stream()
                .filter(mode -> calendar || (onLts(factory) && onLts(accessor(mode))))
                .toList();
    }

    Class<?> resultType(Mode mode) {
        return (Class<?>) ReflectionUtils.invokeMethod(accessor(mode), algorithm);
    }

    /** Returns the typed steps that this algorithm adds to those that all have. */
    List<Method> steps() {
        return methods(algorithm.getClass())
                .filter(method -> method.getReturnType() == algorithm.getClass())
                .toList();
    }

    /** Returns the algorithm after a step, once for each constant if the step takes an enum. */
    Stream<AbstractAlgorithm<?>> after(Method step) {
        // Generated features are the one alternative to HashGNN's basic option.
        boolean instead = step.getName().equals("generateFeatures");
        return calls(step, instead ? algorithm.relationshipTypes("ROAD") : runnable());
    }

    /** Returns the algorithm with all options of a mode at once, except those that rule out another. */
    Algorithm withEveryOption(Mode mode, boolean calendar) {
        // The bare driver gets no help with the progress log of weighted walks, in which GDS fails.
        AbstractAlgorithm<?> loaded = runnable().logProgress(false);
        for (Method step : steps()) {
            String name = step.getName();
            if (option(step).isIn(mode.toString()) && (calendar || onLts(step)) && !RIVALS.contains(name)) {
                loaded = calls(step, loaded).findFirst().orElseThrow();
            }
        }
        return loaded;
    }

    Option option(Method step) {
        return Definition.known(algorithm.spec().procedure())
                .orElseThrow()
                .unset()
                .rule(step.getName());
    }

    static boolean onLts(Method method) {
        return !method.isAnnotationPresent(CalendarOnly.class);
    }

    @Override
    public String toString() {
        return factory.getName();
    }

    private Method accessor(Mode mode) {
        return ReflectionUtils.findMethod(algorithm.getClass(), ACCESSORS.get(mode));
    }

    private static Stream<Method> methods(Class<?> type) {
        return Stream.of(type.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .sorted(Comparator.comparing(Method::getName).thenComparing(Method::toString));
    }

    private static Stream<AbstractAlgorithm<?>> calls(Method method, Object target) {
        List<List<?>> choices = Stream.of(method.getParameters())
                .<List<?>>map(Example::arguments)
                .toList();
        int count = choices.stream().mapToInt(List::size).max().orElse(1);
        List<AbstractAlgorithm<?>> results = new ArrayList<>();
        for (int call = 0; call < count; call++) {
            int turn = call;
            Object[] arguments = choices.stream()
                    .map(values -> values.get(turn % values.size()))
                    .toArray();
            results.add((AbstractAlgorithm<?>) ReflectionUtils.invokeMethod(method, target, arguments));
        }
        return results.stream();
    }

    private static List<?> arguments(Parameter parameter) {
        Class<?> type = parameter.getType();
        String generic = parameter.getParameterizedType().getTypeName();
        if (type.isEnum()) {
            return Arrays.asList(type.getEnumConstants());
        }
        if (generic.contains("KnnMetric")) {
            Set<KnnMetric> ofIntegers = Set.of(KnnMetric.JACCARD, KnnMetric.OVERLAP);
            return Stream.of(KnnMetric.values())
                    .map(metric -> Map.of(ofIntegers.contains(metric) ? "flags" : "vector", metric))
                    .toList();
        }
        Object value;
        if (generic.contains("NodeRef")) {
            NodeRef town = TinyGraph.town(parameter.getName().startsWith("source") ? 0 : 5);
            value = type == Map.class ? Map.of(town, 0.5) : town;
        } else if (type.isPrimitive()) {
            value = type == boolean.class
                    ? true
                    : ARGUMENTS.getOrDefault(parameter.getName(), type == double.class ? "0.5" : "2");
        } else {
            value = Objects.requireNonNull(ARGUMENTS.get(parameter.getName()), "Add an argument for " + parameter);
        }
        if (value instanceof Map || (value instanceof Collection && !type.isArray())) {
            return List.of(value);
        }
        var wanted = new TypeDescriptor(ResolvableType.forType(parameter.getParameterizedType()), null, null);
        return List.of(DefaultConversionService.getSharedInstance().convert(value, wanted));
    }
}
