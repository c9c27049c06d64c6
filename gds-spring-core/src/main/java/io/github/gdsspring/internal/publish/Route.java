package io.github.gdsspring.internal.publish;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.algorithm.Algorithm.Mode;
import io.github.gdsspring.algorithm.AlgorithmSpec.Role;
import io.github.gdsspring.algorithm.AlgorithmSpec.Trait;
import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.engine.ServerCapabilities;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.StreamColumns;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How {@code replace} gets the values that an algorithm's write mode would store.
 *
 * @param call the checked call of the mode that gives them
 * @param sources for each of the layer's properties, its column in the stream or its name while it is staged
 */
record Route(Way way, AlgorithmCall call, Layer layer, List<String> sources) {

    /** A null type means node properties; a null property means those that GDS names. */
    static Route choose(Publisher publisher, Algorithm algorithm, @Nullable String type, @Nullable String property) {
        ServerCapabilities server = publisher.graph().engineGraph().capabilities();
        Predicate<Mode> has = mode -> server.has(algorithm.spec().procedure(mode));
        if (type == null && property != null && !has.test(Mode.STREAM) && has.test(Mode.WRITE)) {
            return written(publisher, algorithm, property);
        }
        StreamColumns columns = StreamColumns.of(algorithm, server);
        if (type == null && algorithm.spec().has(Trait.SUFFIXES_PROPERTIES)) {
            AlgorithmCall call = publisher.runner().check(algorithm, Mode.STREAM, Map.of());
            return new Route(
                    Way.BY_NAME,
                    call,
                    AlgorithmLayers.writtenBy(algorithm, null, property),
                    AlgorithmLayers.suffixed(algorithm, ""));
        }
        if (type == null && has.test(Mode.MUTATE)) {
            if (algorithm.spec().has(Trait.STORES_OTHER_VALUES)
                    || algorithm.options().containsKey(AlgorithmLayers.PROBABILITIES)) {
                return mutated(Way.MUTATED, publisher, algorithm, property);
            }
            if (columns.with(Role.VECTOR) != null && publisher.open().writesWhereItRuns()) {
                Route onServer = mutated(Way.ON_SERVER, publisher, algorithm, property);
                if (!onServer.call().runsOnCopy()) {
                    return onServer;
                }
            }
        }
        return streamed(publisher, algorithm, columns, type, property);
    }

    private static Route written(Publisher publisher, Algorithm algorithm, String property) {
        String name = "gdsSpringStaged_" + property;
        AlgorithmCall call = publisher.runner().check(algorithm, Mode.WRITE, Map.of("writeProperty", name));
        return new Route(Way.WRITTEN, call, Layer.of(null, List.of(property)), List.of(name));
    }

    static Route mutated(Way way, Publisher publisher, Algorithm algorithm, @Nullable String property) {
        String name = "gdsSpring" + UUID.randomUUID().toString().replace("-", "");
        Map<String, String> names = new HashMap<>(Map.of("mutateProperty", name));
        List<String> sources = new ArrayList<>(List.of(name));
        if (algorithm.options().containsKey(AlgorithmLayers.PROBABILITIES)) {
            names.put(AlgorithmLayers.PROBABILITIES, name + "Probabilities");
            sources.add(name + "Probabilities");
        }
        AlgorithmCall call = publisher.runner().check(algorithm, Mode.MUTATE, names);
        return new Route(way, call, AlgorithmLayers.writtenBy(algorithm, null, property), sources);
    }

    private static Route streamed(
            Publisher publisher,
            Algorithm algorithm,
            StreamColumns columns,
            @Nullable String type,
            @Nullable String property) {
        AlgorithmCall call = publisher.runner().check(algorithm, Mode.STREAM, Map.of());
        String levels =
                AlgorithmLayers.isSet(algorithm, "includeIntermediateCommunities") ? columns.with(Role.LEVELS) : null;
        String value = levels != null ? levels : columns.with(Role.RESULT);
        if (value == null
                || columns.with(Role.SOURCE) == null
                || (type == null) != (columns.with(Role.TARGET) == null)) {
            throw new InvalidOptionException(
                    "The rows of %s are not one value for each %s, so replace cannot store them. Use write, or stream them and replace Computed values."
                            .formatted(call.procedure(), type == null ? "node" : "pair of nodes"));
        }
        Layer layer = AlgorithmLayers.writtenBy(algorithm, type, property == null ? value : property);
        List<String> sources = new ArrayList<>(layer.properties());
        sources.set(0, value);
        return new Route(
                Way.STREAMED,
                call,
                columns.with(Role.COMMUNITY) == null ? layer : AlgorithmLayers.asCommunities(layer, algorithm),
                sources);
    }

    /** Where the values are read. */
    enum Way {
        /** From the stream mode. */
        STREAMED,
        /** From the stream mode, whose one column has the values by name. */
        BY_NAME,
        /** From the graph, after the mutate mode. */
        MUTATED,
        /** The same, but the server copies them from the graph to the database. */
        ON_SERVER,
        /** From the database, under another name, since the algorithm has only a write mode. */
        WRITTEN
    }
}
