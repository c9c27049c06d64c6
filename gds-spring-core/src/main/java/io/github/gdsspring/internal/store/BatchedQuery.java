package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.server.Calls;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Value;

/** Gathers expressions, so that one round trip answers them all, or many of them. */
final class BatchedQuery {

    /** The time to plan a statement grows faster than the number of its subqueries. */
    private static final int MOST_IN_A_STATEMENT = 64;

    private static final Pattern PARAMETER = Pattern.compile("\\$(\\w+)");

    private final Parameters parameters = new Parameters();
    private final List<String> expressions = new ArrayList<>();
    private final List<Value> answers = new ArrayList<>();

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

    /** Asks for those that have not been answered yet. */
    void ask(Calls calls) {
        while (answers.size() < expressions.size()) {
            int end = Math.min(expressions.size(), answers.size() + MOST_IN_A_STATEMENT);
            Statement statement =
                    parameters.statement("RETURN " + String.join(",\n", expressions.subList(answers.size(), end)));
            Map<String, @Nullable Object> used = new HashMap<>();
            PARAMETER
                    .matcher(statement.text())
                    .results()
                    .map(match -> match.group(1))
                    .filter(statement.parameters()::containsKey)
                    .forEach(name -> used.put(name, statement.parameters().get(name)));
            answers.addAll(calls.single(new Statement(statement.text(), used)).values());
        }
    }
}
