package io.github.gdsspring.samples.recommend;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.samples.SampleTest;
import io.github.gdsspring.testserver.SharedData;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class RecommendTest extends SampleTest {

    private static final String BASKETS = """
            UNWIND [['me', 'abc'], ['x', 'abcdde'], ['y', 'abdfg'], ['z', 'ch'], ['v', 'dh'], ['w', 'ah']] AS basket
            CREATE (customer:Customer {id: basket[0]})
            WITH customer, basket UNWIND split(basket[1], '') AS id
            MERGE (product:Product {id: id}) CREATE (customer)-[:PURCHASED]->(product)""";

    @Test
    void sumsScoresCountsRepeatsOnceAndFillsUpWithWhatIsInStock() {
        server.run(BASKETS);
        server.run("MATCH (p:Product {id: 'g'}) SET p.inStock = false");

        // By Jaccard, x is 3/5 like me and y 2/6. Both have d, which x bought twice.
        assertThat(served(run("recommend", "--customer=me", "--method=customer-similarity")))
                .containsExactly("d 0.933 2", "e 0.600 1", "f 0.333 1", "h 0.000 0");
        // Of buyers, d shares 2/5 with a, 2/4 with b and 1/5 with c; h shares 1/6 with a and 1/5 with c.
        assertThat(served(run("recommend", "--customer=me")))
                .containsExactly("d 1.100 3", "h 0.367 2", "e 0.000 0", "f 0.000 0");

        List<Object> before = snapshot();
        assertThat(served(run("recommend", "--customer=stranger")))
                .startsWith("a 0.000 0", "b 0.000 0")
                .hasSize(7);
        assertThat(snapshot()).isEqualTo(before);
    }

    @Test
    void keepsTheLayerWhenMostPairsVanish() {
        server.run(BASKETS);
        run("recommend");
        server.run("MATCH (:Customer {id: 'x'})-[p:PURCHASED]->() DELETE p");
        List<Object> before = snapshot();

        assertThat(attempt("recommend").err()).contains("rejected");
        assertThat(snapshot()).isEqualTo(before);
        assertThat(run("recommend", "--max-change=1")).contains("removed");
    }

    @Test
    @Tag("slow")
    void everyMethodFindsTheShelvesOfGeneratedDataAndRepeatsItself() {
        String data = "--data="
                + file(
                        "in.csv",
                        Purchases.generate().firsts().stream()
                                .filter(p -> p.customer().length() < 4)
                                .map(p -> p.customer() + "," + p.product() + "," + p.at())
                                .collect(Collectors.joining("\n", "customer,product,at\n", "")));

        String output = run("recommend", data, "--cutoff=2024-10-01");

        assertEveryMethodBeatsPopularity(output);
        assertThat(
                        column(
                                "MATCH (p:Product WHERE NOT EXISTS { (p)<-[b:PURCHASED WHERE b.at < datetime('2024-10-01T00:00Z')]-() }) MATCH (p)-[s:SIMILAR_TO]-() RETURN s"))
                .isEmpty();
        assertThat(run("recommend", data, "--method=fastrp-knn")).contains("nothing new");
        assertThat(run("recommend", "--method=fastrp-knn")).contains("nothing changed");
    }

    @Test
    @Tag("nightly")
    void beatsPopularityOnOnlineRetail() {
        String output =
                run("recommend", "--data=" + SharedData.path("online-retail/purchases.csv.gz"), "--cutoff=2011-10-01");

        assertThat(precision(output, "popularity")).isCloseTo(0.0407, within(0.0001));
        assertEveryMethodBeatsPopularity(output);
        assertThat(precision(output, "product-similarity")).isGreaterThanOrEqualTo(0.080);
        assertThat(figure(output, "product-similarity .* coverage=(\\S+)")).isGreaterThanOrEqualTo(0.35);
    }

    private static void assertEveryMethodBeatsPopularity(String output) {
        for (Method method : Method.values()) {
            assertThat(precision(output, method.label())).as(output).isGreaterThan(precision(output, "popularity"));
        }
    }

    private static double precision(String output, String method) {
        return figure(output, "(?m)^" + method + " precision@10=(\\d\\.\\d{4}) coverage=\\d\\.\\d\\d$");
    }

    private static List<String> served(String output) {
        return output.lines()
                .dropWhile(line -> !line.startsWith("Product"))
                .skip(1)
                .map(line -> line.replaceAll(" +", " "))
                .toList();
    }
}
