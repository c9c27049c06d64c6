package io.github.gdsspring;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaCodeUnit;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.github.gdsspring.internal.cypher.Parameters;
import io.github.gdsspring.internal.cypher.Statement;
import io.github.gdsspring.internal.run.RunDefaults;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.pipeline.Prediction;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.async.AsyncSession;
import org.neo4j.driver.exceptions.Neo4jException;

/** Holds the rules of docs/architecture.md on who may do what. Each test lists exactly those who do. */
class SeamTest {

    private static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(GdsGraphs.class.getProtectionDomain().getCodeSource().getLocation());

    private static final Pattern GDS_CALL = Pattern.compile("CALL gds\\.|(?<!analytics\\.)\\bgds\\.[\\w.%]+\\(");

    @Test
    void onlyTheEngineHasTheTextOfAGdsCall() {
        assertThat(packagesOf(CORE.stream()
                        .filter(type -> GDS_CALL.matcher(constantsOf(type)).find())))
                .containsExactly("internal.engine", "internal.engine.plugin");
    }

    /** Without this, a call could be put together elsewhere from a procedure's name. */
    @Test
    void onlyTheEngineAndTheStoreBeginOrSendAStatement() {
        Stream<JavaClass> writers = callers(call -> isTo(call, Statement.class, "<init>", "of")
                || isTo(call, Parameters.class, "statement")
                || isTo(call, Calls.class, "list", "single", "read", "write", "explain")
                || isTo(call, Database.class, "query", "queryAsync"));

        assertThat(packagesOf(writers))
                .containsExactly(
                        "internal.cypher",
                        "internal.engine",
                        "internal.engine.plugin",
                        "internal.server",
                        "internal.store",
                        "internal.store.result");
    }

    @Test
    void onlyTheBuilderKnowsWhichEngineThereIs() {
        assertThat(namesOf(CORE.stream()
                        .filter(type -> !type.getPackageName().endsWith(".engine.plugin"))
                        .filter(type -> type.getDirectDependenciesFromSelf().stream()
                                .anyMatch(use ->
                                        use.getTargetClass().getPackageName().endsWith(".engine.plugin")))))
                .containsExactly("GdsGraphsBuilder");
    }

    @Test
    void onlyTwoClassesReadTheServersErrorTexts() {
        Predicate<JavaCall<?>> readsMessage = call -> call.getTargetOwner().isAssignableTo(Throwable.class)
                && call.getName().matches("getMessage|getLocalizedMessage|toString");
        Predicate<JavaCall<?>> searchesText = call -> call.getTargetOwner()
                        .getPackageName()
                        .equals("java.util.regex")
                || isTo(call, String.class, "contains", "startsWith", "endsWith", "matches", "indexOf", "equals");

        assertThat(namesOf(callers(call -> readsMessage.test(call)
                        && call.getOrigin().getCallsFromSelf().stream().anyMatch(searchesText))))
                .containsExactly("GdsErrors", "ServerErrors");
        assertThat(namesOf(callers(readsMessage)))
                .as("beside those two, the classes that pass a message on to a log or to another exception")
                .containsExactly(
                        "BatchRunner",
                        "CleanUp",
                        "DefaultStandingGraph",
                        "GdsErrors",
                        "JobRun",
                        "RowMapper",
                        "ServerErrors",
                        "Sweeper");
        assertThat(namesOf(callers(call -> call.getTargetOwner().isAssignableTo(Neo4jException.class))))
                .containsExactly("ServerErrors");
    }

    @Test
    void noConstructorReachesTheServer() {
        Set<JavaCodeUnit> reaching = new HashSet<>();
        Deque<JavaCodeUnit> found = new ArrayDeque<>();
        calls().filter(call -> isTo(call, AsyncSession.class, "runAsync", "beginTransactionAsync"))
                .forEach(call -> found.add(call.getOrigin()));
        while (!found.isEmpty()) {
            JavaCodeUnit unit = found.remove();
            if (reaching.add(unit)) {
                unit.getCallsOfSelf().stream()
                        .filter(call -> !(call.getOrigin().isConstructor() && call.isDeclaredInLambda()))
                        .map(JavaAccess::getOrigin)
                        .forEach(found::add);
            }
        }

        assertThat(reaching).anyMatch(unit -> unit.getName().equals("project"));
        assertThat(reaching.stream().filter(JavaCodeUnit::isConstructor)).isEmpty();
    }

    @Test
    void oneClassTellsAPredictionFromAnAlgorithm() {
        assertThat(namesOf(CORE.stream()
                        .filter(type -> !type.getPackageName().equals(Prediction.class.getPackageName()))
                        .filter(type -> type.getInstanceofChecks().stream()
                                .anyMatch(check -> check.getRawType().isAssignableTo(Prediction.class)))))
                .containsExactly("PipelineRun");
    }

    @Test
    void oneClassAppliesTheReproducibleSetting() {
        assertThat(namesOf(callers(call -> call.getName().equals("reproducible"))
                        .filter(type -> type.getPackageName().matches("io\\.github\\.gdsspring(\\.internal\\..*)?"))))
                .containsExactly(RunDefaults.class.getSimpleName());
    }

    private static Stream<JavaCall<?>> calls() {
        return CORE.stream().flatMap(type -> type.getCodeUnitCallsFromSelf().stream());
    }

    private static Stream<JavaClass> callers(Predicate<JavaCall<?>> test) {
        return calls().filter(test).map(JavaAccess::getOriginOwner);
    }

    private static boolean isTo(JavaCall<?> call, Class<?> owner, String... names) {
        return call.getTargetOwner().isEquivalentTo(owner) && Set.of(names).contains(call.getName());
    }

    private static Set<String> packagesOf(Stream<JavaClass> types) {
        return types.map(type -> type.getPackageName().replace("io.github.gdsspring.", ""))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static Set<String> namesOf(Stream<JavaClass> types) {
        return types.map(type -> type.getName().replaceAll(".*\\.|\\$.*", ""))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** ArchUnit does not show string constants, but a class file holds them as plain text. */
    private static String constantsOf(JavaClass type) {
        try {
            return Files.readString(Path.of(type.getSource().orElseThrow().getUri()), StandardCharsets.ISO_8859_1);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
