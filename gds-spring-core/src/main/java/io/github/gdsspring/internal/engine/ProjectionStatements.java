package io.github.gdsspring.internal.engine;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.internal.cypher.Identifiers;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Spelling;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.store.QuerySurvey;
import io.github.gdsspring.internal.store.WeightCounts;
import io.github.gdsspring.projection.CypherProjection;
import io.github.gdsspring.projection.GraphSize;
import io.github.gdsspring.projection.Projection;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.neo4j.driver.Record;

/** The statements that make a graph from a query, from Java's edges or from nothing. */
public final class ProjectionStatements {

    private static final String NAME_PARAMETER = "graphName";

    private static final List<String> KEYS = List.of(
            "undirectedRelationshipTypes",
            "inverseIndexedRelationshipTypes",
            "readConcurrency",
            "sourceNodeLabels",
            "targetNodeLabels",
            "sourceNodeProperties",
            "targetNodeProperties",
            "relationshipType",
            "relationshipProperties");

    private static final Pattern KEY = Pattern.compile("[{,]\\s*(\\w+)\\s*:");
    private static final Pattern PROCEDURE_CALL = Pattern.compile("(?i)CALL\\s+gds\\.graph\\.project");

    private ProjectionStatements() {}

    /** Loads a query's first rows. It returns their number as {@code rows}, and the weights' counts as {@code invalid}. */
    public static Statement ofQuery(QuerySurvey survey, long limit) {
        CypherProjection projection = survey.projection();
        Parameters parameters = new Parameters();
        String values = survey.properties().stream()
                .map(column -> Identifiers.quote(column) + ": "
                        + WeightCounts.orDefault(
                                Identifiers.quote(column), projection.defaults().get(column), parameters))
                .collect(Collectors.joining(", "));
        // A row without a target has no relationship, so its values cannot be missing.
        String invalid = survey.properties().stream()
                .map(column -> ", "
                        + WeightCounts.aggregate(
                                "(CASE WHEN target IS NULL THEN 0 ELSE " + Identifiers.quote(column) + " END)"))
                .collect(Collectors.joining());
        Statement load = parameters.statement("""
                WITH * LIMIT %s
                WITH [count(*)%s] AS gdsCounts, gds.graph.project($gdsGraph, source, target,
                  {sourceNodeLabels: labels(source), targetNodeLabels: labels(target), relationshipType: %s, relationshipProperties: %s},
                  {readConcurrency: 1, jobId: $gdsJob, undirectedRelationshipTypes: %s}) AS graph
                RETURN gdsCounts[0] AS rows, gdsCounts[1..] AS invalid, graph.nodeCount AS nodeCount, graph.relationshipCount AS relationshipCount""".formatted(
                        parameters.add(limit),
                        invalid,
                        parameters.add(projection.type()),
                        values.isEmpty() ? "null" : "{" + values + "}",
                        parameters.add(projection.isUndirected() ? List.of(Projection.ALL) : List.of())));
        return survey.rows().followedBy(load.text()).with(load.parameters());
    }

    /** Returns a user's query that calls the projection itself, or throws if GDS would misread it. */
    public static Statement ofRawQuery(String query, Map<String, ?> parameters, String graph) {
        if (!query.contains("$" + NAME_PARAMETER)
                || !query.contains(".graph.")
                || parameters.containsKey(NAME_PARAMETER)) {
            throw new InvalidOptionException(
                    "The query must call gds.graph.project($graphName, ...) and leave that parameter to the library, or its graph could not be dropped.");
        }
        requireKnownKeys(query);
        return Statement.ofUser(query, parameters).with(NAME_PARAMETER, graph);
    }

    /**
     * Loads numbered nodes, first and alone so that the isolated ones are there too, and then the edges between them.
     *
     * @param types for each edge, the index of its type's name; empty if there is only one
     */
    public static Statement ofEdges(
            int nodes,
            int[] sources,
            int[] targets,
            int[] types,
            List<?> typeNames,
            Map<String, double[]> weights,
            boolean undirected) {
        List<String> names = List.copyOf(weights.keySet());
        String values = IntStream.range(0, names.size())
                .mapToObj(index ->
                        "%s: coalesce($weights[%d][i], 0.0)".formatted(Identifiers.quote(names.get(index)), index))
                .collect(Collectors.joining(", ", "{", "}"));
        return Statement.of("""
                UNWIND range(0, $nodes + $edges - 1) AS row
                WITH row, CASE WHEN row >= $nodes THEN row - $nodes END AS i
                WITH gds.graph.project($gdsGraph, coalesce($sources[i], row), $targets[i],
                  {relationshipType: $typeNames[coalesce($types[i], 0)], relationshipProperties: %s},
                  {readConcurrency: 1, jobId: $gdsJob, undirectedRelationshipTypes: $undirected}) AS graph
                RETURN graph.nodeCount""".formatted(names.isEmpty() ? "null" : values))
                .with(Map.of("nodes", nodes, "edges", sources.length, "sources", sources, "targets", targets))
                .with(Map.of("types", types, "typeNames", typeNames, "weights", List.copyOf(weights.values())))
                .with("undirected", undirected && sources.length > 0 ? List.of(Projection.ALL) : List.of());
    }

    public static Statement ofRandomGraph(long nodes, long averageDegree, Map<String, Object> configuration) {
        return Statement.of("CALL gds.graph.generate($gdsGraph, $nodes, $degree, $gdsConfiguration) YIELD nodes")
                .with(Map.of("nodes", nodes, "degree", averageDegree, EngineGraph.CONFIGURATION, configuration));
    }

    /** Reads a load's counts. A query without rows has created nothing, and then an empty graph is created here. */
    public static GraphSize sizeOrEmpty(EngineGraph graph, Record row) {
        return row.get("nodeCount").isNull() ? createEmpty(graph) : GraphSchema.sizeIn(row);
    }

    /** Makes a real graph without nodes, so that the user's own queries can still name it. */
    public static GraphSize createEmpty(EngineGraph graph) {
        Statement statement = Statement.of("""
                WITH gds.graph.project($seed, 0) AS seed
                CALL gds.graph.filter($gdsGraph, seed.graphName, 'false', 'false', {concurrency: 1}) YIELD nodeCount
                CALL gds.graph.drop($seed) YIELD graphName RETURN nodeCount""");
        graph.read(statement.with("seed", graph.seedName()));
        return new GraphSize(0, 0);
    }

    /** The aggregating function ignores keys that it does not know, and a graph meant to be undirected would not be. */
    private static void requireKnownKeys(String query) {
        int start = query.indexOf("gds.graph.project");
        if (start < 0 || PROCEDURE_CALL.matcher(query).find()) {
            return;
        }
        KEY.matcher(query.substring(start))
                .results()
                .map(match -> match.group(1))
                .forEach(key -> {
                    String meant = key.equalsIgnoreCase("orientation") ? KEYS.get(0) : Spelling.nearest(key, KEYS);
                    if (meant != null && KEYS.stream().noneMatch(key::equalsIgnoreCase)) {
                        throw new InvalidOptionException(
                                "The function gds.graph.project would silently ignore the key '%s'. Did you mean '%s'?"
                                        .formatted(key, meant));
                    }
                });
    }
}
