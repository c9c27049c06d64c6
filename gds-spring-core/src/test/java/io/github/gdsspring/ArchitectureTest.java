package io.github.gdsspring;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.BaseSession;
import org.neo4j.driver.Driver;

class ArchitectureTest {

    private static final String ROOT = "io.github.gdsspring";
    private static final String INTERNAL = ROOT + ".internal";

    private static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(GdsGraphs.class.getProtectionDomain().getCodeSource().getLocation());

    /** Returns the layer of each package in the page's table. */
    private static Map<String, Integer> documentedLayers() throws IOException {
        Map<String, Integer> layers = new HashMap<>();
        Pattern.compile("(?m)^\\| (\\d+) \\| `(.+?)` \\|")
                .matcher(Files.readString(Path.of("../docs/architecture.md")))
                .results()
                .forEach(row -> Stream.of(row.group(2).split("`, `"))
                        .map(name -> name.equals(ROOT) ? name : ROOT + "." + name)
                        .forEach(name -> layers.put(name, Integer.valueOf(row.group(1)))));
        return layers;
    }

    @Test
    void eachPackageIsDocumentedAndUsesNoHigherLayer() throws IOException {
        Map<String, Integer> layers = documentedLayers();

        assertThat(CORE.stream().map(JavaClass::getPackageName).distinct())
                .as("the packages in docs/architecture.md")
                .containsExactlyInAnyOrderElementsOf(layers.keySet());
        assertThat(CORE.stream()
                        .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
                        .filter(use -> layers.getOrDefault(use.getTargetClass().getPackageName(), 0)
                                > layers.getOrDefault(use.getOriginClass().getPackageName(), 0)))
                .as("uses of a higher layer of docs/architecture.md")
                .isEmpty();
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("io.github.(**)").should().beFreeOfCycles().check(CORE);
    }

    @Test
    void onlyOnePackageTalksToTheDriver() {
        noClasses()
                .that()
                .resideOutsideOfPackage(INTERNAL + ".server")
                .should()
                .accessClassesThat(describe(
                        "open or are sessions, or are the driver's errors",
                        (JavaClass type) -> type.isAssignableTo(Driver.class)
                                || type.isAssignableTo(BaseSession.class)
                                || type.getPackageName().matches("org\\.neo4j\\.driver\\.(async|exceptions).*")))
                .check(CORE);
    }

    @Test
    void valuesKnowNothingOfTheServer() {
        noClasses()
                .that()
                .resideInAnyPackage(Stream.of(
                                "algorithm",
                                "catalog",
                                "error",
                                "link",
                                "memory",
                                "operations",
                                "pipeline",
                                "projection",
                                "publish",
                                "result")
                        .map(name -> ROOT + "." + name)
                        .toArray(String[]::new))
                .should()
                .dependOnClassesThat(describe(
                        "talk to a server",
                        (JavaClass type) -> type.getPackageName().startsWith("org.neo4j.driver")
                                || (type.getPackageName().startsWith(INTERNAL)
                                        && !type.getPackageName().matches(".*\\.(cypher|option|text)"))))
                .check(CORE);
    }

    @Test
    void theServerKnowsNothingOfAlgorithmsOrRows() {
        noClasses()
                .that()
                .resideInAPackage(INTERNAL + ".server")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "..gdsspring.algorithm", "..gdsspring.result", INTERNAL + ".rows", INTERNAL + ".mapping")
                .check(CORE);
    }

    @Test
    void theApiShowsNoInternalType() {
        assertThat(CORE.stream()
                        .filter(type -> !type.getPackageName().startsWith(INTERNAL)
                                && type.getModifiers().contains(JavaModifier.PUBLIC))
                        .flatMap(type -> type.getCodeUnits().stream())
                        .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(member -> member.getAllInvolvedRawTypes().stream()
                                .anyMatch(type -> type.getPackageName().startsWith(INTERNAL))))
                .isEmpty();
    }

    @Test
    void coreNeedsNoBoot() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("org.springframework.boot..")
                .check(CORE);
    }
}
