package io.github.gdsspring.samples.fraud;

import java.time.ZonedDateTime;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Writes the fraud sample's database as Cypher, in a fixed order, without the result records and their constraint. */
final class Dump {

    private Dump() {}

    static String of(Driver driver) {
        Stream<String> schema = rows(driver, """
                SHOW INDEXES YIELD name, type, owningConstraint, labelsOrTypes, properties
                WHERE type <> 'LOOKUP' AND name <> 'gds_spring_result'
                RETURN name, labelsOrTypes[0], properties[0], owningConstraint IS NOT NULL ORDER BY name""")
                .map(row -> (row.get(3).asBoolean()
                                ? "CREATE CONSTRAINT %s FOR (n:%s) REQUIRE n.%s IS UNIQUE;\n"
                                : "CREATE INDEX %s FOR (n:%s) ON (n.%s);\n")
                        .formatted(
                                row.get(0).asString(),
                                row.get(1).asString(),
                                row.get(2).asString()));
        Stream<String> nodes = rows(driver, """
                MATCH (n:!GdsSpringResult)
                RETURN coalesce(n.accountNumber, n.name) AS key, labels(n)[0] AS label, properties(n) ORDER BY label, key""")
                .map(row -> "  (`%s`:%s %s)"
                        .formatted(row.get(0).asString(), row.get(1).asString(), map(row.get(2))));
        Stream<String> relationships = rows(driver, """
                MATCH (a)-[r]->(b)
                RETURN a.accountNumber AS source, type(r) AS type, properties(r), b.accountNumber AS target
                ORDER BY type, source, target, r.importKey""")
                .map(row -> "  (`%s`)-[:%s %s]->(`%s`)"
                        .formatted(
                                row.get(0).asString(),
                                row.get(1).asString(),
                                map(row.get(2)),
                                row.get(3).asString()));
        return schema.collect(Collectors.joining())
                + Stream.concat(nodes, relationships).collect(Collectors.joining(",\n", "CREATE\n", ";\n"));
    }

    /** Leaves out when a lock was last taken and by whom, which every run changes. */
    static String withoutHolders(String dump) {
        return dump.replaceAll("(lock_until|locked_at|locked_by): \"[^\"]*\"", "$1");
    }

    private static Stream<Record> rows(Driver driver, String cypher) {
        return driver.executableQuery(cypher).execute().records().stream();
    }

    private static String map(Value properties) {
        Map<String, Value> sorted = new TreeMap<>(properties.asMap(value -> value));
        return sorted.entrySet().stream()
                .map(entry -> entry.getKey() + ": " + literal(entry.getValue()))
                .collect(Collectors.joining(", ", "{", "}"));
    }

    private static String literal(Value value) {
        return value.asObject() instanceof ZonedDateTime time ? "datetime(\"" + time + "\")" : value.toString();
    }
}
