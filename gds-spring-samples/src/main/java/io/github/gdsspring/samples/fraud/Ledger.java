package io.github.gdsspring.samples.fraud;

import io.github.gdsspring.samples.support.Importer;
import io.github.gdsspring.samples.support.Importer.Step;
import io.github.gdsspring.samples.support.Table;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Transfers and complaints on their way into the database. */
record Ledger(List<Entry> entries) {

    private static final String MERGE = """
            MATCH (a:Account {accountNumber: row.source}), (b:Account {accountNumber: row.target})
            MERGE (a)-[r:%s {importKey: row.key}]->(b)
            ON CREATE SET r.amount = abs(row.amount), r.timestamp = row.timestamp""";

    /** A transfer or, with a negative amount, a complaint. */
    record Entry(
            String source,
            String target,
            double amount,
            @Nullable OffsetDateTime timestamp) {}

    record Keyed(
            String key,
            String source,
            String target,
            double amount,
            @Nullable OffsetDateTime timestamp) {}

    static Ledger read(Path file) {
        return new Ledger(Table.read(file, "source", "target", "amount|rating")
                .map(row -> new Entry(
                        row.text("source"),
                        row.text("target"),
                        row.number("amount|rating"),
                        row.optionalTime("time|timestamp|date|at"))));
    }

    boolean hasTimes() {
        return entries.stream().anyMatch(entry -> entry.timestamp() != null);
    }

    /** Returns the number of accounts, transfers and complaints that were new. */
    long load(Importer importer) {
        importer.schema(
                "CREATE CONSTRAINT account_number IF NOT EXISTS FOR (a:Account) REQUIRE a.accountNumber IS UNIQUE",
                "CREATE INDEX account_community IF NOT EXISTS FOR (a:Account) ON (a.communityId)",
                "CREATE INDEX account_ring_risk IF NOT EXISTS FOR (a:Account) ON (a.ringRisk)",
                "CREATE INDEX account_fraud_score IF NOT EXISTS FOR (a:Account) ON (a.fraudScore)");
        List<String> accounts = entries.stream()
                .flatMap(entry -> Stream.of(entry.source(), entry.target()))
                .distinct()
                .toList();
        List<Keyed> rows = keyed();
        return importer.load(
                new Step(accounts, "MERGE (:Account {accountNumber: row})"),
                new Step(rows.stream().filter(row -> row.amount() >= 0).toList(), MERGE.formatted("TRANSFER")),
                new Step(rows.stream().filter(row -> row.amount() < 0).toList(), MERGE.formatted("COMPLAINED_ABOUT")));
    }

    /** Numbers identical rows, so that they stay two transfers while a file that is loaded again adds none. */
    private List<Keyed> keyed() {
        Map<Entry, Integer> seen = new HashMap<>();
        List<Keyed> rows = new ArrayList<>();
        for (Entry entry : entries) {
            // Hexadecimal, because Java releases differ in how they print a double in decimal.
            String key = Double.toHexString(entry.amount()) + " " + entry.timestamp() + " "
                    + seen.merge(entry, 1, Integer::sum);
            rows.add(new Keyed(key, entry.source(), entry.target(), entry.amount(), entry.timestamp()));
        }
        return rows;
    }
}
