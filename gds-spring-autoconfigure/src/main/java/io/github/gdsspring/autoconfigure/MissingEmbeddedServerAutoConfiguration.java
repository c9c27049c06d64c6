package io.github.gdsspring.autoconfigure;

import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.context.annotation.Bean;

/** Fails before any bean exists if the embedded server is wanted but absent, so that nothing goes to another one. */
@AutoConfiguration
@ConditionalOnBooleanProperty(MissingEmbeddedServerAutoConfiguration.ENABLED)
@ConditionalOnMissingClass("io.github.gdsspring.embedded.EmbeddedNeo4j")
public final class MissingEmbeddedServerAutoConfiguration {

    static final String ENABLED = GdsProperties.PREFIX + ".embedded.enabled";

    private MissingEmbeddedServerAutoConfiguration() {}

    @Bean
    static BeanFactoryPostProcessor gdsMissingEmbeddedServer() {
        return beans -> {
            throw new InvalidConfigurationPropertyValueException(
                    ENABLED,
                    true,
                    "The embedded server is not on the class path. Add the dependency"
                            + " io.github.gdsspring:gds-spring-embedded, or set spring.neo4j.uri instead.");
        };
    }
}
