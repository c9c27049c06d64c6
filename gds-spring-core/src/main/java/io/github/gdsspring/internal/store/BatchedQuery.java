package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.server.Calls;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.neo4j.driver.Value;

/** Gathers expressions, so that one round trip answers them all. */
final class BatchedQuery {

    private final Parameters parameters = new Parameters();
    private final List<String> expressions = new ArrayList<>();
    private List<Value> answers = List.of();

    Parameters parameters() {
        return parameters;
    }

    /** Returns the answer, which can be read after {@link #ask}. */
    Supplier<Value> add(String expression) {
        int index = expressions.size();
        expressions.add(expression + " AS answer" + index);
        return () -> answers.get(index);
    }

    LongSupplier count(String pattern) {
        Supplier<Value> answer = add("COUNT { " + pattern + " }");
        return () -> answer.get().asLong();
    }

    static long sum(List<LongSupplier> counts) {
        return counts.stream().mapToLong(LongSupplier::getAsLong).sum();
    }

    void ask(Calls calls) {
        if (!expressions.isEmpty()) {
            answers = calls.single(parameters.statement("RETURN " + String.join(",\n", expressions)))
                    .values();
        }
    }
}
