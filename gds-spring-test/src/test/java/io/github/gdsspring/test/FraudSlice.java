package io.github.gdsspring.test;

import com.example.fraud.FraudApplication;
import com.example.fraud.FraudDetection;
import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.standing.StandingGraph;
import java.util.List;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.context.annotation.FilterType;
import org.springframework.context.annotation.Import;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.test.context.ContextConfiguration;

/** The context that most of this package's tests share. */
@GdsTest(includeFilters = @Filter(type = FilterType.ASSIGNABLE_TYPE, classes = FraudDetection.class))
@ContextConfiguration(classes = FraudApplication.class)
@Import(FraudSlice.Network.class)
@CypherFixture("transfers.cypher")
abstract class FraudSlice {

    @Autowired
    GdsGraphs graphs;

    @Autowired
    Neo4jClient client;

    @Autowired
    Network network;

    List<String> column(String cypher) {
        return List.copyOf(client.query(cypher).fetchAs(String.class).all());
    }

    /** Holds a standing graph that is no bean itself. */
    static class Network implements AutoCloseable {

        final StandingGraph transfers;

        Network(GdsGraphs graphs) {
            transfers = StandingGraph.builder(graphs, "network", FraudDetection.TRANSFERS)
                    .build();
        }

        long accounts() {
            return transfers.read(graph -> graph.size().nodeCount());
        }

        @Override
        public void close() {
            transfers.close();
        }
    }
}
