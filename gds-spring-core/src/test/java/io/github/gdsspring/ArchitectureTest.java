package io.github.gdsspring;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.BaseSession;
import org.neo4j.driver.Driver;

class ArchitectureTest {

    private static final String INTERNAL = "io.github.gdsspring.internal";

    private static final JavaClasses CORE = new ClassFileImporter()
            .importUrl(GdsGraphs.class.getProtectionDomain().getCodeSource().getLocation());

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
                .resideInAnyPackage(
                        Stream.of("algorithm", "pipeline", "projection", "publish", "result", "memory", "error")
                                .map(name -> "io.github.gdsspring." + name)
                                .toArray(String[]::new))
                .should()
                .dependOnClassesThat(describe(
                        "talk to a server",
                        (JavaClass type) -> type.getPackageName().startsWith("org.neo4j.driver")
                                || (type.getPackageName().startsWith(INTERNAL)
                                        && !type.getPackageName().endsWith(".cypher"))))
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
