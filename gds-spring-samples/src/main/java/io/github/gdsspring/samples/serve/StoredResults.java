package io.github.gdsspring.samples.serve;

import io.github.gdsspring.GdsGraphs;
import java.util.List;
import java.util.Map;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The reads that the API needs besides those of the samples' own repositories. */
@Repository
@Transactional(readOnly = true)
class StoredResults {

    private static final String RING = """
            RETURN hub.communityId AS id, hub.accountNumber AS hub, hub.ringRisk AS risk, hub.ringReason AS reason,
                   COUNT { (:Account {communityId: hub.communityId}) } AS size""";

    private final Neo4jClient client;
    private final GdsGraphs graphs;

    StoredResults(Neo4jClient client, GdsGraphs graphs) {
        this.client = client;
        this.graphs = graphs;
    }

    List<RingSummary> rings(int limit) {
        return fetch(RingSummary.class, Map.of("limit", limit), """
                MATCH (hub:Account) WHERE hub.ringRisk IS NOT NULL
                WITH hub ORDER BY hub.ringRisk DESC, hub.accountNumber LIMIT $limit
                """ + RING);
    }

    /** Returns the ring, or nothing if there is no such community or it is not suspect. */
    List<RingSummary> ring(long id) {
        return fetch(
                RingSummary.class,
                Map.of("id", id),
                "MATCH (hub:Account {communityId: $id}) WHERE hub.ringRisk IS NOT NULL " + RING);
    }

    List<Member> members(long ringId) {
        return fetch(Member.class, Map.of("id", ringId), """
                MATCH (account:Account {communityId: $id})
                RETURN account ORDER BY account.fraudScore DESC, account.accountNumber""");
    }

    List<Customer> customers(int limit) {
        return fetch(Customer.class, Map.of("limit", limit), """
                MATCH (customer:Customer) WHERE customer.id IS NOT NULL
                RETURN customer.id AS id ORDER BY id LIMIT $limit""");
    }

    boolean hasCustomer(String id) {
        return !fetch(Customer.class, Map.of("id", id), "MATCH (c:Customer {id: $id}) RETURN c.id AS id")
                .isEmpty();
    }

    private <T extends Record> List<T> fetch(Class<T> type, Map<String, Object> parameters, String cypher) {
        return List.copyOf(client.query(cypher)
                .bindAll(parameters)
                .fetchAs(type)
                .mappedBy(graphs.mapper(type))
                .all());
    }

    /** A ring, whose id is its members' {@code communityId}. */
    record RingSummary(long id, String hub, double risk, String reason, long size) {}

    record Member(String accountNumber, double fraudScore) {}

    record Customer(String id) {}
}
