package io.github.gdsspring.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class PropertiesPageTest {

    private static final String PREFIX = GdsProperties.PREFIX + ".";

    @Test
    void listsThePropertiesAndDefaultsOfTheMetadata() throws IOException {
        Map<String, String> documented = new TreeMap<>();
        for (String line : Files.readAllLines(Path.of(System.getProperty("gds.test.root"), "docs", "properties.md"))) {
            if (line.startsWith("| `")) {
                String[] cells = line.replace("`", "").split("\\|");
                documented.put(PREFIX + cells[1].strip(), cells[2].strip());
            }
        }

        assertThat(documented).isNotEmpty().isEqualTo(metadata());
    }

    private Map<String, String> metadata() throws IOException {
        Map<String, String> defaults = new TreeMap<>();
        for (URL file : Collections.list(
                getClass().getClassLoader().getResources("META-INF/spring-configuration-metadata.json"))) {
            try (InputStream json = file.openStream()) {
                for (JsonNode property : JsonMapper.shared().readTree(json).path("properties")) {
                    String name = property.path("name").asString();
                    if (name.startsWith(PREFIX)) {
                        assertThat(property.path("description").asString(""))
                                .as(name)
                                .isNotBlank();
                        defaults.put(name, property.path("defaultValue").asString(""));
                    }
                }
            }
        }
        return defaults;
    }
}
