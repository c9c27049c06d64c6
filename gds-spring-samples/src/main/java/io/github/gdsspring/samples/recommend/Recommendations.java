package io.github.gdsspring.samples.recommend;

import io.github.gdsspring.GdsGraphs;
import java.util.List;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Serves recommendations from the stored layer, with one query and no algorithm. */
@Repository
@Transactional(readOnly = true)
public class Recommendations {

    private static final String SERVE = """
            OPTIONAL MATCH (customer:Customer {id: $customer})
            WITH customer, COLLECT {
                MATCH (customer)-[p:PURCHASED WHERE $before IS NULL OR p.at < $before]->(product)
                RETURN DISTINCT product
            } AS owned
            CALL (customer, owned) {
                %s
                RETURN product, sum(similar.score) AS score, count(*) AS support
              UNION ALL
                MATCH (product:Product)
                WHERE product.buyers > 0 AND coalesce(product.inStock, true) AND NOT product IN owned
                RETURN product, 0.0 AS score, 0 AS support ORDER BY product.buyers DESC, product.id LIMIT $limit
            }
            WITH product, score, support WHERE coalesce(product.inStock, true) AND NOT product IN owned
            WITH product, sum(score) AS score, sum(support) AS support
            ORDER BY score DESC, product.buyers DESC, product.id LIMIT $limit
            RETURN product.id AS product, score, support""";

    private static final String BY_PRODUCTS =
            SERVE.formatted("UNWIND owned AS mine MATCH (mine)-[similar:SIMILAR_TO]->(product:Product)");

    private static final String BY_CUSTOMERS = SERVE.formatted("""
            MATCH (customer)-[similar:SIMILAR_TO]->()-[p:PURCHASED WHERE $before IS NULL OR p.at < $before]->(product)
            WITH DISTINCT similar, product""");

    private final Neo4jClient client;
    private final GdsGraphs graphs;
    private final RecommendProperties properties;

    Recommendations(Neo4jClient client, GdsGraphs graphs, RecommendProperties properties) {
        this.client = client;
        this.graphs = graphs;
        this.properties = properties;
    }

    /** Returns products in stock that the customer does not own, best first. A stranger gets the popular ones. */
    public List<Recommendation> forCustomer(String customer, int limit) {
        return forCustomer(customer, limit, properties.method());
    }

    List<Recommendation> forCustomer(String customer, int limit, Method method) {
        return List.copyOf(client.query(method == Method.PRODUCT_SIMILARITY ? BY_PRODUCTS : BY_CUSTOMERS)
                .bind(customer)
                .to("customer")
                .bind(limit)
                .to("limit")
                .bind(properties.before())
                .to("before")
                .fetchAs(Recommendation.class)
                .mappedBy(graphs.mapper(Recommendation.class))
                .all());
    }

    /** Stores each product's popularity, so that serving reads it from an index. */
    @Transactional
    void countBuyers() {
        client.query("""
                        MATCH (product:Product)
                        OPTIONAL MATCH (product)<-[p:PURCHASED WHERE $before IS NULL OR p.at < $before]-(customer)
                        WITH product, count(DISTINCT customer) AS buyers
                        WHERE product.buyers IS NULL OR product.buyers <> buyers
                        SET product.buyers = buyers""").bind(properties.before()).to("before").run();
    }

    /**
     * A recommended product.
     *
     * @param score the sum of the similarities that lead to it
     * @param support the number of similar customers or owned products that lead to it; 0 if it is only popular
     */
    public record Recommendation(String product, double score, long support) {}
}
