package io.github.gdsspring.samples.support;

import java.lang.reflect.RecordComponent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.util.ReflectionUtils;

/** Loads a sample's data in one transaction, so that a failure leaves none of it behind. */
@Component
public final class Importer {

    private static final int ROWS_PER_STATEMENT = 10_000;

    private final Neo4jClient client;
    private final TransactionTemplate transactions;

    Importer(Neo4jClient client, PlatformTransactionManager transactionManager) {
        this.client = client;
        this.transactions = new TransactionTemplate(transactionManager);
    }

    /** Creates constraints or indexes, which cannot share a transaction with data. */
    public void schema(String... statements) {
        for (String statement : statements) {
            client.query(statement).run();
        }
    }

    /** Runs all steps or none, and returns the number of nodes and relationships that they created. */
    public long load(Step... steps) {
        return transactions.execute(status -> {
            long created = 0;
            for (Step step : steps) {
                for (int from = 0; from < step.rows().size(); from += ROWS_PER_STATEMENT) {
                    int to = Math.min(from + ROWS_PER_STATEMENT, step.rows().size());
                    created += run(step.cypher(), step.rows().subList(from, to));
                }
            }
            return created;
        });
    }

    private int run(String cypher, List<?> rows) {
        var counters = client.query("UNWIND $rows AS row " + cypher)
                .bind(rows.stream().map(Importer::parameter).toList())
                .to("rows")
                .run()
                .counters();
        return counters.nodesCreated() + counters.relationshipsCreated();
    }

    private static Object parameter(Object row) {
        if (!row.getClass().isRecord()) {
            return row;
        }
        Map<String, @Nullable Object> values = new HashMap<>();
        for (RecordComponent component : row.getClass().getRecordComponents()) {
            ReflectionUtils.makeAccessible(component.getAccessor());
            values.put(component.getName(), ReflectionUtils.invokeMethod(component.getAccessor(), row));
        }
        return values;
    }

    /** A statement that sees each of the rows, which are records or plain values, as {@code row}. */
    public record Step(List<?> rows, String cypher) {}
}
