package io.github.gdsspring.embedded;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LicenceTest {

    @ParameterizedTest
    @ValueSource(strings = {"org/neo4j/graphdb", "org/neo4j/kernel", "org/neo4j/server", "org/neo4j/gds"})
    void noGplPackageIsOnTheClassPath(String folder) {
        ClassLoader loader = EmbeddedNeo4j.class.getClassLoader();

        assertThat(loader.getResource("org/neo4j/driver")).isNotNull();
        assertThat(loader.getResource(folder)).isNull();
    }
}
