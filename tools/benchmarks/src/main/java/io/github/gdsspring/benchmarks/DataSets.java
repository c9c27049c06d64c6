package io.github.gdsspring.benchmarks;

import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.StoreProjection;

/** The generated graphs. Each size has labels and types of its own, so that none slows another. */
final class DataSets {

    private DataSets() {}

    /** People with a text key, each of whom knows five others, some near and some anywhere, with a weight. */
    static Names people(Bench bench, int count) {
        Names names = new Names("Person" + count, "", "KNOWS" + count);
        bench.create(
                names.label(),
                "UNWIND range(0, %d - 1) AS i CALL (i) { CREATE (:%s {key: 'person-' + i}) } IN TRANSACTIONS OF 50000 ROWS"
                        .formatted(count, names.label()),
                """
                MATCH (n:%2$s) WITH collect(n) AS people UNWIND range(0, %1$d - 1, 5000) AS start
                CALL (people, start) {
                  UNWIND [i IN range(start, start + 4999) WHERE i < %1$d] AS i
                  UNWIND [i + 1, i + 7, i + 1 + i * i %% 997, i * 7919 + 13, i * i / 3 + 5] AS j
                  WITH people[i] AS a, people[j %% %1$d] AS b, 1 + (i + j) %% 100 / 10.0 AS weight
                  CREATE (a)-[:%3$s {weight: weight}]->(b)
                } IN TRANSACTIONS OF 1 ROW""".formatted(count, names.label(), names.type()));
        return names;
    }

    /** Customers in groups that each bought one product, so that finding the similar ones takes linear time. */
    static Names customers(Bench bench, int count, int peers) {
        Names names = customerNames(count, peers);
        bench.create(names.label(), """
                UNWIND range(0, %d) AS group
                CALL (group) {
                  CREATE (product:%s) WITH * UNWIND range(0, %d) AS member
                  CREATE (:%s {key: 'customer-' + group + '-' + member})-[:%s]->(product)
                } IN TRANSACTIONS OF 1000 ROWS""".formatted(
                        (count + peers) / (peers + 1) - 1, names.otherLabel(), peers, names.label(), names.type()));
        return names;
    }

    static Names customerNames(int count, int peers) {
        String size = count + "x" + peers;
        return new Names("Customer" + size, "Product" + size, "PURCHASED" + size);
    }

    record Names(String label, String otherLabel, String type) {

        StoreProjection bipartite() {
            return Projection.nodes(label, otherLabel).relationships(type);
        }
    }
}
