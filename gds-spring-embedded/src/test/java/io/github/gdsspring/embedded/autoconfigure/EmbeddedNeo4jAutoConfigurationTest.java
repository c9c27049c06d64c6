package io.github.gdsspring.embedded.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.gdsspring.embedded.EmbeddedNeo4j;
import io.github.gdsspring.embedded.Servers;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.Driver;
import org.springframework.beans.factory.config.DestructionAwareBeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.neo4j.autoconfigure.Neo4jAutoConfiguration;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;
import org.springframework.boot.test.context.FilteredClassLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.io.ClassPathResource;

class EmbeddedNeo4jAutoConfigurationTest {

    private final ApplicationContextRunner plain = new ApplicationContextRunner()
            .withConfiguration(AutoConfigurations.of(EmbeddedNeo4jAutoConfiguration.class));
    private final ApplicationContextRunner enabled = plain.withPropertyValues("analytics.gds.embedded.enabled=true");

    @Test
    @Tag("slow")
    void bootsDriverReachesTheServerAndClosesBeforeIt(@TempDir Path data) {
        var destroyed = new LinkedHashMap<String, Object>();
        DestructionAwareBeanPostProcessor recorder = (bean, name) -> destroyed.put(name, bean);

        enabled.withConfiguration(AutoConfigurations.of(Neo4jAutoConfiguration.class))
                .withInitializer(context -> context.getBeanFactory().addBeanPostProcessor(recorder))
                .withPropertyValues(
                        "spring.neo4j.uri=",
                        "analytics.gds.embedded.line=" + Servers.LINE,
                        "analytics.gds.embedded.java-home=" + Servers.JAVA_HOME,
                        "analytics.gds.embedded.data-directory=" + data,
                        "analytics.gds.embedded.heap=600MB")
                .run(context -> {
                    long pid = context.getBean(EmbeddedNeo4j.class).pid();
                    assertThat(ProcessHandle.of(pid)
                                    .orElseThrow()
                                    .info()
                                    .commandLine()
                                    .orElseThrow())
                            .contains("-Xmx600m");
                    var answer = context.getBean(Driver.class)
                            .executableQuery("RETURN gds.version()")
                            .execute();
                    assertThat(answer.records().get(0).get(0).asString()).isEqualTo(Servers.LINE.gdsVersion());
                });

        assertThat(destroyed.keySet()).containsSubsequence("neo4jDriver", "embeddedNeo4j");
        assertThat(ProcessHandle.of(((EmbeddedNeo4j) destroyed.get("embeddedNeo4j")).pid()))
                .isEmpty();
        assertThat(data.resolve("databases/neo4j")).isDirectory();
    }

    @Test
    void isNeverImplied() {
        plain.run(context -> assertThat(context).doesNotHaveBean(EmbeddedNeo4j.class));
        plain.withPropertyValues("analytics.gds.embedded.heap=1GB", "analytics.gds.embedded.enabled=false")
                .run(context -> assertThat(context).doesNotHaveBean(EmbeddedNeo4j.class));
    }

    @Test
    void refusesAnExplicitUri() {
        enabled.withPropertyValues("spring.neo4j.uri=bolt://unused.invalid")
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContainingAll("analytics.gds.embedded.enabled", "spring.neo4j.uri"));
    }

    @Test
    void refusesAHeapWithoutAUnit() {
        enabled.withPropertyValues("analytics.gds.embedded.heap=512")
                .run(context -> assertThat(context)
                        .getFailure()
                        .rootCause()
                        .hasMessageContainingAll("analytics.gds.embedded.heap", "unit"));
    }

    @Test
    void backsOffForOtherConnectionDetailsAndWithoutBootsNeo4jModule() {
        enabled.withBean(Neo4jConnectionDetails.class, () -> new Neo4jConnectionDetails() {})
                .run(context -> assertThat(context).doesNotHaveBean(EmbeddedNeo4j.class));
        enabled.withClassLoader(new FilteredClassLoader(Neo4jConnectionDetails.class))
                .run(context -> assertThat(context).doesNotHaveBean(EmbeddedNeo4j.class));
    }

    @Test
    void isKnownToBootAndToTheIde() throws IOException {
        assertThat(ImportCandidates.load(AutoConfiguration.class, null))
                .contains(EmbeddedNeo4jAutoConfiguration.class.getName());
        assertThat(new ClassPathResource("META-INF/spring-configuration-metadata.json")
                        .getContentAsString(StandardCharsets.UTF_8))
                .contains("analytics.gds.embedded.data-directory", "Largest heap of the server.");
    }
}
