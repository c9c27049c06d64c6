package io.github.gdsspring.publish;

import static io.github.gdsspring.algorithm.Algorithms.degree;
import static io.github.gdsspring.algorithm.Algorithms.leiden;
import static io.github.gdsspring.algorithm.Algorithms.nodeSimilarity;
import static io.github.gdsspring.algorithm.Algorithms.wcc;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.ProjectedGraph;
import io.github.gdsspring.ServerTest;
import io.github.gdsspring.projection.Filter;
import io.github.gdsspring.projection.Projection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.DefaultEdge;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/**
 * Several tenants store under the same names night after night, while their customers change at random. Each run is
 * judged by a model. The system properties {@code nights.count} and {@code nights.seed} set the length and the seed.
 */
@Tag("nightly")
@Timeout(1800)
class NightsTest extends ServerTest {

    private static final int NIGHTS = Integer.getInteger("nights.count", 12);
    private static final long SEED = Long.getLong("nights.seed", 1);
    private static final CommunityNodes NODES = CommunityNodes.of("Community", "IN_COMMUNITY");

    private static final String IDS = "MATCH (c:Customer WHERE c.masterId IS NOT NULL) RETURN c.key, [] + c.masterId";
    private static final String ANCESTORS = """
            MATCH path = (c:Customer)-[:IN_COMMUNITY*]->(top) WHERE NOT EXISTS { (top)-[:IN_COMMUNITY]->() }
            RETURN c.key, [node IN tail(nodes(path)) | node.id]""";

    private final Random random = new Random(SEED);
    private final Map<String, Integer> seen = new TreeMap<>();
    private final Lineage properties = new Lineage(seen);
    private final Lineage nodes = new Lineage(seen);

    /** The members that each community node had when a summary last named it. */
    private final Map<Long, Set<Long>> reported = new HashMap<>();

    record Levels(long key, List<Long> intermediateCommunityIds) {}

    @Test
    void componentsScoresAndRelationshipsStayRight() {
        nights(new Customers(server, random, 90, 0.8), NIGHTS, (graph, tenant) -> {
            Map<Long, List<Long>> components = new HashMap<>();
            for (Set<Long> component : new ConnectivityInspector<>(tenant.graph()).connectedSets()) {
                component.forEach(key -> components.put(key, List.of(Collections.min(component))));
            }
            storeIds(tenant, components, () -> graph.replace(wcc(), "masterId", tenant.options()));
            storeNodes(tenant, components, () -> graph.replace(wcc(), NODES, tenant.options()));
            storeScores(graph, tenant);
            storeRelationships(graph, tenant);
        });
    }

    @Test
    void levelsStayRight() {
        var levels = leiden().includeIntermediateCommunities(true).reproducible();
        nights(new Customers(server, random, 150, 1.6), NIGHTS / 2, (graph, tenant) -> {
            Map<Long, List<Long>> found = graph.stream(levels).list(Levels.class).stream()
                    .collect(toMap(Levels::key, Levels::intermediateCommunityIds));
            assertThat(found.keySet()).isEqualTo(tenant.graph().vertexSet());
            seen.merge(found.values().iterator().next().size() + " levels", 1, Integer::sum);
            storeIds(tenant, found, () -> graph.replace(levels, "masterId", tenant.options()));
            storeNodes(tenant, nested(found), () -> graph.replace(levels, NODES, tenant.options()));
        });
        assertThat(seen).containsKey("3 levels");
    }

    private void nights(Customers customers, int nights, Job job) {
        for (int night = 0; night < nights; night++) {
            customers.passADay();
            addToResults();
            List<Object> business = businessData();
            List<Integer> tenants = new ArrayList<>(
                    IntStream.range(0, Customers.TENANTS).boxed().toList());
            Collections.shuffle(tenants, random);
            boolean allRun = night == 0 || night == nights - 1 || random.nextInt(4) > 0;
            try {
                tenants.stream().skip(allRun ? 0 : 1).forEach(tenant -> runJob(customers, tenant, job));
                assertThat(businessData()).containsExactlyInAnyOrderElementsOf(business);
                if (allRun) {
                    assertTenantsAreApart(customers);
                }
            } catch (AssertionError failure) {
                throw new AssertionError("Seed %d, night %d, tenants %s".formatted(SEED, night, tenants), failure);
            }
        }
        System.out.printf("Saw %s and %d reused node ids in %d nights%n", seen, customers.reusedIds(), nights);
        assertThat(customers.reusedIds()).isPositive();
        assertThat(seen).containsKeys("merge", "split", "id left outside", "id taken from outside");
    }

    private void runJob(Customers customers, int number, Job job) {
        Filter own = Filter.equalTo("tenant", number);
        Tenant tenant = new Tenant(
                customers.openOnesOf(number),
                key -> customers.tenantOf(key) == number,
                ReplaceOptions.defaults().scope("Customer", own).allowEmpty().batchSize(1 + random.nextInt(200)));
        try (ProjectedGraph graph = graphs.project(
                "tenant",
                Projection.nodes("Customer", n -> n.where(own).where(Filter.equalTo("open", true)))
                        .relationships("KNOWS", r -> r.undirected()))) {
            job.run(graph, tenant);
        }
    }

    private void storeIds(Tenant tenant, Map<Long, List<Long>> found, Supplier<PublishSummary> replace) {
        Map<Long, List<Long>> before = idsByKey(IDS);
        PublishSummary summary = replace.get();
        Map<Long, List<Long>> after = idsByKey(IDS);

        assertThat(summary.communities()).isEqualTo(properties.judge(before, found, after, tenant.has()));
        assertThat(only(after, tenant.has().negate()))
                .isEqualTo(only(before, tenant.has().negate()));
        assertCounts(summary, before, after, tenant.has());
    }

    private void storeNodes(Tenant tenant, Map<Long, List<Long>> found, Supplier<CommunityNodesSummary> replace) {
        Map<Long, List<Long>> before = idsByKey(ANCESTORS);
        Map<Long, Value> nodesBefore = communityNodes();
        CommunityNodesSummary summary = replace.get();
        Map<Long, List<Long>> after = idsByKey(ANCESTORS);
        Map<Long, Value> nodesAfter = communityNodes();

        CommunityCounts counts = nodes.judge(before, found, after, tenant.has());
        assertThat(summary.created())
                .containsExactlyInAnyOrderElementsOf(minus(nodesAfter.keySet(), nodesBefore.keySet()));
        assertThat(summary.ended())
                .containsExactlyInAnyOrderElementsOf(minus(nodesBefore.keySet(), nodesAfter.keySet()));
        assertThat(summary.relationships().communities())
                .isEqualTo(new CommunityCounts(
                        counts.kept(), counts.created(), summary.ended().size()));
        // Another tenant's customer goes along when its community gets a new parent.
        assertThat(after.keySet())
                .containsAll(only(before, tenant.has().negate()).keySet());
        only(after, tenant.has().negate())
                .forEach((key, ids) ->
                        assertThat(ids.get(0)).isEqualTo(before.get(key).get(0)));
        after.forEach((key, ids) -> assertThat(ids)
                .extracting(id -> nodesAfter.get(id).get("level").asInt())
                .isEqualTo(IntStream.range(0, ids.size()).boxed().toList()));
        nodesAfter.forEach((id, node) -> assertThat(node.get("added").asObject())
                .as("the node %d and what the application added to it", id)
                .isEqualTo(nodesBefore.getOrDefault(id, node).get("added").asObject()));

        Map<Long, Set<Long>> members = Lineage.members(after);
        assertThat(summary.changed())
                .doesNotHaveDuplicates()
                .allMatch(id -> reported.containsKey(id) && !reported.get(id).equals(members.get(id)), "changed");
        Stream.concat(summary.created().stream(), summary.changed().stream())
                .forEach(id -> reported.put(id, members.get(id)));
        Stream.of(before, after)
                .flatMap(ids -> Lineage.members(only(ids, tenant.has())).keySet().stream())
                .filter(nodesAfter::containsKey)
                .forEach(id -> {
                    assertThat(members.get(id)).as("members of %d", id).isEqualTo(reported.get(id));
                    assertThat(members.get(id))
                            .hasSize(nodesAfter.get(id).get("size").asInt());
                });
    }

    private void storeScores(ProjectedGraph graph, Tenant tenant) {
        Supplier<Map<Long, Double>> stored = () -> read(
                "MATCH (c:Customer WHERE c.score IS NOT NULL) RETURN c.key, c.score", Value::asLong, Value::asDouble);
        Map<Long, Double> before = stored.get();
        Map<Long, Double> expected = only(before, tenant.has().negate());
        tenant.graph()
                .vertexSet()
                .forEach(key -> expected.put(key, (double) tenant.graph().degreeOf(key)));

        PublishSummary summary = graph.replace(degree(), "score", tenant.options());

        assertThat(stored.get()).isEqualTo(expected);
        assertCounts(summary, before, expected, tenant.has());
    }

    private void storeRelationships(ProjectedGraph graph, Tenant tenant) {
        Function<String, Map<List<Long>, Object>> stored = value -> read(
                "MATCH (a:Customer)-[r:SIMILAR]->(b) RETURN [a.key, b.key], " + value,
                pair -> pair.asList(Value::asLong),
                Value::asObject);
        Predicate<List<Long>> inScope = pair -> tenant.has().test(pair.get(0));
        Map<List<Long>, Object> before = stored.apply("r.score");
        Map<List<Long>, Object> notes = stored.apply("coalesce(r.note, '')");
        Map<List<Long>, Object> expected = only(before, inScope.negate());
        for (long one : tenant.graph().vertexSet()) {
            Set<Long> known = Graphs.neighborSetOf(tenant.graph(), one);
            for (long other : tenant.graph().vertexSet()) {
                Set<Long> theirs = Graphs.neighborSetOf(tenant.graph(), other);
                long shared = known.stream().filter(theirs::contains).count();
                if (one != other && shared > 0) {
                    expected.put(List.of(one, other), (double) shared / (known.size() + theirs.size() - shared));
                }
            }
        }

        PublishSummary summary = graph.replace(nodeSimilarity().topK(1000), "SIMILAR", "score", tenant.options());

        assertThat(stored.apply("r.score")).isEqualTo(expected);
        assertThat(stored.apply("coalesce(r.note, '')"))
                .allSatisfy((pair, note) -> assertThat(note).isEqualTo(notes.getOrDefault(pair, "")));
        assertCounts(summary, before, expected, inScope);
    }

    private void assertTenantsAreApart(Customers customers) {
        for (String query : List.of(IDS, ANCESTORS)) {
            Lineage.members(idsByKey(query))
                    .forEach((id, keys) -> assertThat(
                                    keys.stream().map(customers::tenantOf).distinct())
                            .as("tenants with the id %d", id)
                            .hasSize(1));
        }
        assertThat(communityNodes().keySet())
                .isEqualTo(Lineage.members(idsByKey(ANCESTORS)).keySet());
        assertThat(graphs.results().list()).allMatch(StoredResult::finished);
    }

    private void addToResults() {
        run("MATCH (c:Community WHERE c.summary IS NULL) SET c:Summarized, c.summary = randomUUID()"
                + " CREATE (:Report {text: c.summary})-[:ABOUT]->(c)");
        run("MATCH (:Customer)-[r:SIMILAR WHERE r.note IS NULL]->() SET r.note = randomUUID()");
    }

    /** Returns all that no job may touch. A report stays when its community ends. */
    private List<Object> businessData() {
        return column("""
                MATCH (n:Customer) RETURN [labels(n), n {.*, masterId: 0, score: 0}] AS data
                UNION ALL MATCH (n:Supplier|Club|Report) RETURN [labels(n), properties(n)] AS data
                UNION ALL MATCH (a:Customer|Supplier)-[r]->(b) WHERE a:Supplier OR NOT type(r) IN ['SIMILAR', 'IN_COMMUNITY']
                RETURN [a.key, elementId(r), type(r), properties(r), b.key] AS data""");
    }

    private Map<Long, Value> communityNodes() {
        return read("""
                MATCH (c:Community) RETURN c.id, c {.level, .size,
                  added: [elementId(c), c:Summarized, c.summary, [(c)<-[:ABOUT]-(report) | report.text]]}""", Value::asLong, node -> node);
    }

    private Map<Long, List<Long>> idsByKey(String query) {
        return read(query, Value::asLong, ids -> ids.asList(Value::asLong));
    }

    /** Fails on a key that occurs twice, such as that of a doubled relationship. */
    private <K, V> Map<K, V> read(String query, Function<Value, K> key, Function<Value, V> value) {
        List<Record> rows = run(query);
        assertThat(rows).extracting(row -> key.apply(row.get(0))).doesNotHaveDuplicates();
        return rows.stream().collect(toMap(row -> key.apply(row.get(0)), row -> value.apply(row.get(1))));
    }

    private static <K, V> void assertCounts(
            PublishSummary summary, Map<K, V> before, Map<K, V> after, Predicate<K> inScope) {
        Map<K, V> old = only(before, inScope);
        Map<K, V> fresh = only(after, inScope);
        long created = minus(fresh.keySet(), old.keySet()).size();
        long removed = minus(old.keySet(), fresh.keySet()).size();
        long different = minus(fresh.entrySet(), old.entrySet()).size();
        assertThat(List.of(summary.created(), summary.changed(), summary.removed(), summary.unchanged()))
                .as(summary.layer())
                .containsExactly(created, different - created, removed, fresh.size() - different);
        assertThat(List.of(summary.previousShape().count(), summary.shape().count()))
                .containsExactly((long) old.size(), (long) fresh.size());
    }

    /** Splits each community by those above it, so that it has one parent. */
    private static Map<Long, List<Long>> nested(Map<Long, List<Long>> levels) {
        Map<List<Long>, Long> pieces = new HashMap<>();
        Map<Long, List<Long>> tree = new HashMap<>();
        levels.forEach((key, ids) -> tree.put(
                key,
                IntStream.range(0, ids.size())
                        .mapToObj(level ->
                                pieces.computeIfAbsent(ids.subList(level, ids.size()), piece -> (long) pieces.size()))
                        .toList()));
        return tree;
    }

    private static <K, V> Map<K, V> only(Map<K, V> all, Predicate<K> wanted) {
        Map<K, V> some = new HashMap<>(all);
        some.keySet().removeIf(wanted.negate());
        return some;
    }

    private static <T> Set<T> minus(Set<T> all, Set<T> without) {
        Set<T> rest = new HashSet<>(all);
        rest.removeAll(without);
        return rest;
    }

    /** The model's graph of one tenant, and the keys in its scope, which has its closed customers too. */
    private record Tenant(Graph<Long, DefaultEdge> graph, Predicate<Long> has, ReplaceOptions options) {}

    private interface Job {
        void run(ProjectedGraph graph, Tenant tenant);
    }
}
