package io.github.gdsspring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.github.gdsspring.error.InvalidOptionException;
import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.projection.Property;
import io.github.gdsspring.projection.StoreProjection;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySource;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.io.ByteArrayResource;

/** Projections in the application's own configuration, as Boot binds them into maps. */
class BoundProjectionTest {

    private static StoreProjection fromYaml(String yaml) throws IOException {
        var resource = new ByteArrayResource(yaml.getBytes(StandardCharsets.UTF_8));
        return bind(ConfigurationPropertySources.from(new YamlPropertySourceLoader().load("test", resource)));
    }

    private static StoreProjection fromProperties(Map<String, String> properties) {
        return bind(List.of(new MapConfigurationPropertySource(properties)));
    }

    private static StoreProjection bind(Iterable<ConfigurationPropertySource> sources) {
        Map<String, Object> bound = new Binder(sources)
                .bind("graph", Bindable.mapOf(String.class, Object.class))
                .get();
        return Projection.fromNative(
                Objects.requireNonNull(bound.get("nodes")), Objects.requireNonNull(bound.get("relationships")));
    }

    @Test
    void readsListsAtEveryLevel() throws IOException {
        assertThat(fromYaml("""
                graph:
                  nodes:
                    - Card
                    - Account:
                        properties:
                          - balance
                          - place: {defaultValue: [0.5, 1.5]}
                  relationships:
                    TRANSFER:
                      properties: [amount]
                    OWNS:
                      properties: []
                    USES:
                """))
                .isEqualTo(Projection.nodes("Card")
                        .nodes("Account", n -> n.property("balance").property("place", List.of(0.5, 1.5)))
                        .relationships("OWNS")
                        .relationships("TRANSFER", r -> r.property("amount"))
                        .relationships("USES"));
    }

    @Test
    void keepsTheOrderOfLongListsAndNamesThatAreNumbers() throws IOException {
        assertThat(
                        fromYaml(
                                "graph: {nodes: [A, B, C, D, E, F, G, H, I, J, K, L], relationships: {T: {properties: {'2024': sales}}}}"))
                .isEqualTo(Projection.nodes("A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L")
                        .relationships(
                                "T", r -> r.property(Property.named("sales").as("2024"))));
    }

    @Test
    void readsValuesThatComeAsText() {
        assertThat(fromProperties(Map.of(
                        "graph.nodes.A.properties.seed.defaultValue", "-1",
                        "graph.nodes.A.properties.v.defaultValue[0]", "1e-3",
                        "graph.relationships.T.index-inverse", "true",
                        "graph.relationships.T.properties.w.default-value", "1.0")))
                .isEqualTo(Projection.nodes("A", n -> n.property("seed", -1).property("v", List.of(0.001)))
                        .relationships("T", r -> r.indexInverse().property("w", 1.0)));
    }

    @Test
    void refusesWhatItCannotRead() {
        Map<Map.Entry<String, String>, String> advice = Map.of(
                Map.entry("indexInverse", "ture"), "true or false",
                Map.entry("type[0]", "T"), "single value",
                Map.entry("properties[0]", ""), "empty property",
                Map.entry("properties.w.defaultValue", "1,5"), "only numbers");
        advice.forEach((setting, words) -> assertThatExceptionOfType(InvalidOptionException.class)
                .isThrownBy(() -> fromProperties(
                        Map.of("graph.nodes", "A", "graph.relationships.T." + setting.getKey(), setting.getValue())))
                .withMessageContaining(words));

        assertThat(fromProperties(Map.of(
                        "graph.nodes",
                        "A",
                        "graph.relationships.T.type",
                        "T",
                        "graph.relationships.T.indexInverse",
                        "false")))
                .isEqualTo(Projection.nodes("A").relationships("T"));
    }
}
