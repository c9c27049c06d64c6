package io.github.gdsspring.embedded.autoconfigure;

import io.github.gdsspring.embedded.EmbeddedNeo4j;
import java.net.URI;
import org.neo4j.driver.AuthToken;
import org.neo4j.driver.AuthTokens;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.source.InvalidConfigurationPropertyValueException;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.Environment;
import org.springframework.util.StringUtils;

/**
 * Starts an {@link EmbeddedNeo4j} and points Boot's driver at it. The driver depends on the server through the
 * connection details, so it is closed first.
 */
@AutoConfiguration(beforeName = "org.springframework.boot.neo4j.autoconfigure.Neo4jAutoConfiguration")
@ConditionalOnClass(Neo4jConnectionDetails.class)
@ConditionalOnBooleanProperty(EmbeddedNeo4jAutoConfiguration.ENABLED)
@ConditionalOnMissingBean(Neo4jConnectionDetails.class)
@EnableConfigurationProperties(EmbeddedNeo4jProperties.class)
public final class EmbeddedNeo4jAutoConfiguration {

    static final String ENABLED = EmbeddedNeo4jProperties.PREFIX + ".enabled";

    @Bean
    @ConditionalOnMissingBean
    EmbeddedNeo4j embeddedNeo4j(EmbeddedNeo4jProperties properties, Environment environment) {
        refuseSecondServer(environment);
        EmbeddedNeo4j.Builder builder = EmbeddedNeo4j.builder()
                .line(properties.line())
                .heap(properties.heap().toMegabytes() + "m");
        if (properties.dataDirectory() != null) {
            builder.dataDirectory(properties.dataDirectory().toPath());
        }
        if (properties.javaHome() != null) {
            builder.javaHome(properties.javaHome().toPath());
        }
        return builder.start();
    }

    @Bean
    Neo4jConnectionDetails embeddedNeo4jConnectionDetails(EmbeddedNeo4j server, Environment environment) {
        // Again, because the server may be the application's own bean.
        refuseSecondServer(environment);
        return new Neo4jConnectionDetails() {
            @Override
            public URI getUri() {
                return server.uri();
            }

            @Override
            public AuthToken getAuthToken() {
                return AuthTokens.basic(server.username(), server.password());
            }
        };
    }

    private static void refuseSecondServer(Environment environment) {
        if (StringUtils.hasText(environment.getProperty("spring.neo4j.uri"))) {
            throw new InvalidConfigurationPropertyValueException(
                    ENABLED,
                    true,
                    "spring.neo4j.uri is set too, and writes meant for that server would go to the embedded one."
                            + " Remove one of the two.");
        }
    }
}
