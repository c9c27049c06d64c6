package io.github.gdsspring.samples.pagerank;

import io.github.gdsspring.GdsGraphs;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Reads the ranks that the job has stored. */
@Repository
@Transactional(readOnly = true)
public class People {

    private final Neo4jClient client;
    private final GdsGraphs graphs;

    People(Neo4jClient client, GdsGraphs graphs) {
        this.client = client;
        this.graphs = graphs;
    }

    public List<Person> mostCentral(int limit) {
        return List.copyOf(
                client.query("MATCH (p:Person) WHERE p.rank > 0 RETURN p ORDER BY p.rank DESC, p.id LIMIT $limit")
                        .bind(limit)
                        .to("limit")
                        .fetchAs(Person.class)
                        .mappedBy(graphs.mapper(Person.class))
                        .all());
    }

    /** Someone who appears only as another's friend has no name. */
    public record Person(String id, @Nullable String name, double rank) {}
}
