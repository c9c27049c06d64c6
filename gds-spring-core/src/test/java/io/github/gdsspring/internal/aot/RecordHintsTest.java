package io.github.gdsspring.internal.aot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.springframework.aot.hint.predicate.RuntimeHintsPredicates.reflection;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.internal.mapping.RecordShape;
import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.result.Yield;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.aot.hint.annotation.ReflectiveRuntimeHintsRegistrar;
import org.springframework.aot.hint.annotation.RegisterReflectionForBinding;
import org.springframework.beans.factory.aot.AotServices;
import org.springframework.context.annotation.Configuration;

class RecordHintsTest {

    record Route(double totalCost, @Yield("nodeIds") List<Airport> stops) {}

    record Airport(String iata) {}

    @Configuration
    @RegisterReflectionForBinding(Route.class)
    static class RouteHints {}

    private final RuntimeHints hints = new RuntimeHints();

    @Test
    void springFindsHintsForEveryRecordOfTheApi() {
        AotServices.factories().load(RuntimeHintsRegistrar.class).stream()
                .filter(RecordHints.class::isInstance)
                .forEach(registrar -> registrar.registerHints(hints, getClass().getClassLoader()));

        List<Class<?>> records = new ClassFileImporter()
                .importUrl(GdsGraphs.class.getProtectionDomain().getCodeSource().getLocation()).stream()
                        .filter(type -> type.isRecord() && type.getModifiers().contains(JavaModifier.PUBLIC))
                        .filter(type -> !type.getPackageName().contains(".internal"))
                        .<Class<?>>map(JavaClass::reflect)
                        .toList();
        assertThat(records)
                .contains(Columns.class, PublishSummary.class)
                .anyMatch(type -> type.getSimpleName().endsWith("Row"))
                .allSatisfy(this::assertMappable);
        assertThat(reflection().onType(RecordShape.Component.class)).rejects(hints);
    }

    @Test
    void springsAnnotationCoversAUsersRecordAndThoseInIt() {
        new ReflectiveRuntimeHintsRegistrar().registerRuntimeHints(hints, RouteHints.class);

        assertMappable(Route.class);
        assertMappable(Airport.class);
    }

    private void assertMappable(Class<?> type) {
        for (var constructor : type.getDeclaredConstructors()) {
            assertThat(reflection().onConstructorInvocation(constructor))
                    .as("%s", constructor)
                    .accepts(hints);
        }
        for (RecordComponent component : type.getRecordComponents()) {
            assertThat(reflection().onMethodInvocation(component.getAccessor()))
                    .as("%s", component)
                    .accepts(hints);
        }
    }
}
