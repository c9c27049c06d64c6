package io.github.gdsspring.internal.run;

import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.internal.engine.Assembly;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.GraphSchema;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.GraphFacts;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.projection.GraphSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Adds to a graph what another holds, by putting the graph together anew and swapping it in under its own name. */
record Rebuild(LoadedGraph graph, MemoryHold hold) {

    static long price(LoadedGraph graph) {
        return graph.engineGraph().memory().keptBytes() + Assembly.bytes(graph.schema());
    }

    /** A property takes the place of one of the same name. Until the swap, a failure leaves the graph as it was. */
    void adding(List<Assembly.NodeProperty> properties, List<Assembly.Type> types, long arcs) {
        EngineGraph engine = graph.engineGraph();
        GraphSchema own = graph.refresh();
        Map<String, Assembly.NodeProperty> allProperties = new TreeMap<>();
        Stream.concat(Assembly.NodeProperty.of(graph.name(), own).stream(), properties.stream())
                .forEach(property -> allProperties.put(property.name(), property));
        Assembly assembly = new Assembly(
                graph.name(),
                own.labels().keySet(),
                List.copyOf(allProperties.values()),
                Stream.concat(Assembly.Type.of(graph.name(), own).stream(), types.stream())
                        .toList(),
                graph.facts().hasDatabaseIds());

        EngineGraph whole = engine.newScratch(hold);
        GraphSize size = assembly.into(whole, hold);
        if (size.nodeCount() == own.size().nodeCount()
                && size.relationshipCount() != own.size().relationshipCount() + arcs) {
            throw new InvalidValuesException(
                    "The result has to be added by copying the graph '%s', and a merged, undirected relationship from a node to itself cannot be copied as it is. Stream or store the result instead, or project the graph without merging."
                            .formatted(graph.prefix()));
        }
        engine.run(CatalogStatements.COPYING, hold, CatalogStatements.replaceBy(whole.name()));
        allProperties.forEach((name, property) -> graph.pinnedLabels().put(name, property.labels()));
        // A copy has no empty types, but they may still be named.
        Map<String, GraphSchema.Type> empty = new HashMap<>(own.types());
        empty.keySet().removeAll(graph.refresh().types().keySet());
        graph.replaceFacts(graph.facts()
                .withTypes(known ->
                        empty.forEach((name, type) -> known.putIfAbsent(name, GraphFacts.Type.ofSound(type)))));
    }
}
