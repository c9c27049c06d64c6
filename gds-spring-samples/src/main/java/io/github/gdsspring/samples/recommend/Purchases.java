package io.github.gdsspring.samples.recommend;

import io.github.gdsspring.samples.support.Importer;
import io.github.gdsspring.samples.support.Importer.Step;
import io.github.gdsspring.samples.support.Table;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;

/** The first purchase of each product by each customer, out of this many rows. */
record Purchases(int rows, List<Purchase> firsts) {

    record Purchase(String customer, String product, OffsetDateTime at) {}

    static Purchases read(Path file) {
        return of(Table.read(file, "customer", "product", "at|time|timestamp|date")
                .map(row ->
                        new Purchase(row.text("customer"), row.text("product"), row.time("at|time|timestamp|date"))));
    }

    /** The year 2024 in a shop with ten shelves, whose customers each buy mostly from one. */
    static Purchases generate() {
        Random random = new Random(1);
        OffsetDateTime start = OffsetDateTime.parse("2024-01-01T00:00Z");
        List<Purchase> all = new ArrayList<>();
        for (int customer = 0; customer < 300; customer++) {
            for (int i = 0; i < 12; i++) {
                int shelf = random.nextInt(5) == 0 ? random.nextInt(10) : customer % 10;
                String product = "P" + shelf + "-" + random.nextInt(20);
                all.add(new Purchase("C" + customer, product, start.plusDays(random.nextInt(366))));
            }
        }
        return of(all);
    }

    private static Purchases of(List<Purchase> all) {
        Map<List<String>, Purchase> firsts = new LinkedHashMap<>();
        BinaryOperator<Purchase> earlier = BinaryOperator.minBy(Comparator.comparing(Purchase::at));
        all.forEach(purchase -> firsts.merge(List.of(purchase.customer(), purchase.product()), purchase, earlier));
        return new Purchases(all.size(), List.copyOf(firsts.values()));
    }

    /** Returns the number of customers, products and purchases that were new. */
    long load(Importer importer) {
        importer.schema(
                "CREATE CONSTRAINT customer_id IF NOT EXISTS FOR (c:Customer) REQUIRE c.id IS UNIQUE",
                "CREATE CONSTRAINT product_id IF NOT EXISTS FOR (p:Product) REQUIRE p.id IS UNIQUE",
                "CREATE INDEX product_buyers IF NOT EXISTS FOR (p:Product) ON (p.buyers)");
        return importer.load(
                new Step(firsts.stream().map(Purchase::customer).distinct().toList(), "MERGE (:Customer {id: row})"),
                new Step(firsts.stream().map(Purchase::product).distinct().toList(), "MERGE (:Product {id: row})"),
                new Step(firsts, """
                        MATCH (customer:Customer {id: row.customer}), (product:Product {id: row.product})
                        MERGE (customer)-[p:PURCHASED]->(product) ON CREATE SET p.at = row.at
                        WITH p, row WHERE row.at < p.at SET p.at = row.at"""));
    }
}
