package io.github.gdsspring.internal.store.result;

import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Call;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Cancellation;
import io.github.gdsspring.internal.server.ServerErrors;
import io.github.gdsspring.internal.server.Waits;
import io.github.gdsspring.internal.store.Conditions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.InvalidDataAccessResourceUsageException;
import org.springframework.util.Assert;

/** Reads and saves the record nodes of one database. */
public record ResultRecords(Calls calls) {

    static final String LABEL = Conditions.RECORD_LABEL;

    private static final String CONSTRAIN =
            "CREATE CONSTRAINT gds_spring_result IF NOT EXISTS FOR (r:%s) REQUIRE r.%s IS UNIQUE"
                    .formatted(LABEL, ResultRecord.KEY);

    /** Type and endpoint constraints are left out: they say what a value looks like, and not that something needs it. */
    private static final Statement CONSTRAINTS = Statement.of("""
            SHOW CONSTRAINTS YIELD name, type, entityType, labelsOrTypes, properties
            WHERE type =~ '.*(KEY|UNIQUENESS|PROPERTY_EXISTENCE)'
            RETURN name, entityType = 'NODE', labelsOrTypes[0], properties""");

    private static final Statement SAVE =
            Statement.of("UNWIND $records AS record MERGE (r:%s {%2$s: record.%2$s}) SET r += record"
                    .formatted(LABEL, ResultRecord.KEY));

    private static final int CONSTRAINT_ATTEMPTS = 10;

    /** Returns the record of each name, in their order. A name that has none gets an empty one. */
    public List<ResultRecord> read(List<ResultName> names) {
        return recordsIn(calls.list(reading(names)), names);
    }

    public List<ResultRecord> readAll() {
        return calls.list(Statement.of("MATCH (r:%s) WHERE r.gdsName IS NOT NULL RETURN r".formatted(LABEL))).stream()
                .map(row -> ResultRecord.of(row.get(0)))
                .toList();
    }

    /** Returns the key, uniqueness and existence constraints. */
    public List<Constraint> constraints() {
        return calls.list(CONSTRAINTS).stream()
                .map(row -> new Constraint(
                        row.get(0).asString(),
                        row.get(1).asBoolean(),
                        row.get(2).asString(),
                        row.get(3).asList(Value::asString)))
                .toList();
    }

    /** Creates the constraint on which records and their locks rest, unless it is among those that were listed. */
    public void ensureConstraint(List<Constraint> listed) {
        List<Constraint> existing = listed;
        for (int attempt = 1; existing.stream().noneMatch(Constraint::isOfRecords); attempt++) {
            try (Call call = calls.write(Cancellation.NEVER)) {
                call.list(Statement.of(CONSTRAIN));
            } catch (DataAccessException failure) {
                // Instances that create it at the same moment fail each other in several ways.
                calls.cancellation().check();
                if (attempt == CONSTRAINT_ATTEMPTS || !ServerErrors.isServersAnswer(failure)) {
                    throw new InvalidDataAccessResourceUsageException(
                            "Results cannot be stored without a constraint on their records. Have an administrator run: "
                                    + CONSTRAIN,
                            failure);
                }
                Waits.pause(calls.cancellation());
            }
            existing = constraints();
            Assert.state(
                    attempt <= CONSTRAINT_ATTEMPTS, "Another constraint has the name gds_spring_result. Rename it.");
        }
    }

    void save(List<ResultRecord> records) {
        try (Call call = calls.write(Cancellation.NEVER)) {
            call.list(SAVE.with(
                    "records", records.stream().map(ResultRecord::values).toList()));
        }
    }

    static Statement reading(List<ResultName> names) {
        return Statement.of("MATCH (r:%s) WHERE r.%s IN $keys RETURN r".formatted(LABEL, ResultRecord.KEY))
                .with("keys", names.stream().map(ResultName::key).toList());
    }

    static List<ResultRecord> recordsIn(List<Record> rows, List<ResultName> names) {
        Map<ResultName, ResultRecord> found = rows.stream()
                .map(row -> ResultRecord.of(row.get(0)))
                .collect(Collectors.toMap(ResultRecord::name, record -> record));
        return names.stream()
                .map(name -> found.computeIfAbsent(name, ResultRecord::new))
                .toList();
    }

    /** A constraint on some properties of a label or a type. */
    public record Constraint(String name, boolean isOnNodes, String labelOrType, List<String> properties) {

        private boolean isOfRecords() {
            return isOnNodes && labelOrType.equals(LABEL) && properties.equals(List.of(ResultRecord.KEY));
        }
    }
}
