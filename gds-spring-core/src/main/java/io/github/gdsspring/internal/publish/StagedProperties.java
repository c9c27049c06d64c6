package io.github.gdsspring.internal.publish;

import io.github.gdsspring.internal.catalog.CatalogStreams;
import io.github.gdsspring.internal.catalog.Drops;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.engine.CatalogStatements;
import io.github.gdsspring.internal.run.AlgorithmCall;
import io.github.gdsspring.internal.run.Mutation;
import io.github.gdsspring.internal.run.RowCall;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.neo4j.driver.Value;
import org.springframework.dao.DataAccessException;

/** An algorithm's result in the graph, under names of its own, until it has been stored. */
final class StagedProperties implements AutoCloseable {

    private static final Log log = LogFactory.getLog(StagedProperties.class);

    private final Publisher publisher;
    private final List<String> names;
    private final Mutation mutation;

    private StagedProperties(Publisher publisher, List<String> names, Mutation mutation) {
        this.publisher = publisher;
        this.names = names;
        this.mutation = mutation;
    }

    static StagedProperties mutate(Publisher publisher, AlgorithmCall call, List<String> names) {
        return new StagedProperties(publisher, names, publisher.runner().mutate(call));
    }

    Map<String, Value> summary() {
        return mutation.summary();
    }

    /** Reads each node's id, followed by its values. */
    void forEach(Consumer<Value[]> action) {
        RowCall rows =
                new CatalogStreams(publisher.graph()).nodeProperties(names).check();
        publisher
                .streams()
                .forEachProjected(
                        rows, Stream.concat(Stream.of("nodeId"), names.stream()).toList(), action);
    }

    /** Returns the expression for the value of the node {@code n}. */
    Statement valueOfNode() {
        return CatalogStatements.nodeProperty(publisher.graph().name(), names.get(0));
    }

    /** After a cancel or a fault they stay, still counted in the graph's memory, until the graph is closed. */
    @Override
    public void close() {
        try {
            new Drops(publisher.graph()).nodeProperties(names, mutation.bytes());
        } catch (DataAccessException failure) {
            log.debug("Could not drop a staged result from its graph", failure);
        }
    }
}
