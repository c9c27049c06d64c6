package io.github.gdsspring.faults;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;
import org.neo4j.driver.Record;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.async.AsyncTransaction;
import org.neo4j.driver.async.ResultCursor;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.types.Node;

/** Decorates the real driver, so that a test sees the server's answers before the library does. It changes none. */
final class ObservedDriver {

    /** An observer may query the server, which the driver's own threads must not. */
    private static final Executor NEW_THREAD = task -> new Thread(task, "observer").start();

    private final Consumer<Answer> observer;

    private ObservedDriver(Consumer<Answer> observer) {
        this.observer = observer;
    }

    /** The observer sees each commit that fails, and each statement that fails or whose records are read at once. Its caller waits meanwhile. */
    static Driver of(Driver real, Consumer<Answer> observer) {
        return new ObservedDriver(observer).proxy(Driver.class, real, "");
    }

    private <T> T proxy(Class<T> type, T real, String statement) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (self, method, arguments) -> invoke(real, method, arguments, statement)));
    }

    private Object invoke(Object real, Method method, Object[] arguments, String statement) throws Throwable {
        Object result;
        try {
            result = method.invoke(real, arguments);
        } catch (InvocationTargetException failure) {
            throw failure.getCause();
        }
        return switch (method.getName()) {
            case "session" -> result instanceof AsyncSession session ? proxy(AsyncSession.class, session, "") : result;
            case "beginTransactionAsync" ->
                ((CompletionStage<?>) result)
                        .thenApply(begun -> proxy(AsyncTransaction.class, (AsyncTransaction) begun, ""));
            case "runAsync" ->
                observe((CompletionStage<?>) result, arguments[0].toString())
                        .thenApply(cursor -> proxy(ResultCursor.class, (ResultCursor) cursor, arguments[0].toString()));
            case "commitAsync" -> observe((CompletionStage<?>) result, "COMMIT");
            case "listAsync" -> observe((CompletionStage<?>) result, statement);
            default -> result;
        };
    }

    private CompletionStage<?> observe(CompletionStage<?> stage, String statement) {
        return stage.whenCompleteAsync(
                (result, failure) -> {
                    if (failure != null) {
                        observer.accept(new Answer(statement, List.of(), codeOf(failure)));
                    } else if (result instanceof List<?> records) {
                        observer.accept(new Answer(
                                statement,
                                records.stream().map(Record.class::cast).toList(),
                                ""));
                    }
                },
                NEW_THREAD);
    }

    private static String codeOf(@Nullable Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof Neo4jException reported) {
                return reported.code();
            }
        }
        return "unknown";
    }

    /** What the server said to a statement. The error is a status code, or empty. */
    record Answer(String statement, List<Record> records, String error) {

        boolean loadedNatively() {
            return error.isEmpty() && statement.contains("CALL gds.graph.project(");
        }

        /** Natively, or by the Cypher aggregation. */
        boolean loaded() {
            return error.isEmpty() && statement.contains("gds.graph.project(");
        }

        boolean failedWith(String title) {
            return error.endsWith("." + title);
        }

        /** Looks for a value in the records, their lists and their nodes. A node counts as the map of its properties. */
        boolean has(Object wanted) {
            return records.stream().anyMatch(row -> holds(row.asMap().values(), wanted));
        }

        private static boolean holds(Object value, Object wanted) {
            if (value instanceof Node node) {
                return node.asMap().equals(wanted) || node.asMap().containsValue(wanted);
            }
            return value instanceof Collection<?> elements
                    ? elements.stream().anyMatch(each -> holds(each, wanted))
                    : wanted.equals(value);
        }
    }
}
