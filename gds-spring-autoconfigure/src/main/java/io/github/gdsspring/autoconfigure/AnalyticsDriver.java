package io.github.gdsspring.autoconfigure;

import java.net.URI;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.AuthToken;
import org.neo4j.driver.AuthTokenManager;
import org.neo4j.driver.AuthTokens;
import org.neo4j.driver.Driver;
import org.springframework.boot.neo4j.autoconfigure.ConfigBuilderCustomizer;
import org.springframework.boot.neo4j.autoconfigure.Neo4jAutoConfiguration;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * The driver of a separate analytics server. Boot builds it, so every pool and TLS setting of {@code spring.neo4j}
 * applies, but in a context of its own, so it is never a candidate for the application's {@link Driver}.
 */
final class AnalyticsDriver implements AutoCloseable {

    private final AnnotationConfigApplicationContext context = new AnnotationConfigApplicationContext();

    AnalyticsDriver(
            GdsProperties.Connection connection,
            Neo4jConnectionDetails application,
            List<ConfigBuilderCustomizer> customizers,
            ConfigurableEnvironment environment) {
        context.setEnvironment(environment);
        context.registerBean(Neo4jConnectionDetails.class, () -> new Details(connection, application));
        context.registerBean(
                ConfigBuilderCustomizer.class, () -> config -> customizers.forEach(each -> each.customize(config)));
        context.register(Neo4jAutoConfiguration.class);
        context.refresh();
    }

    Driver driver() {
        return context.getBean(Driver.class);
    }

    @Override
    public void close() {
        context.close();
    }

    private record Details(GdsProperties.Connection connection, Neo4jConnectionDetails application)
            implements Neo4jConnectionDetails {

        @Override
        public URI getUri() {
            return Objects.requireNonNull(connection.uri());
        }

        @Override
        public AuthToken getAuthToken() {
            return connection.username() == null
                    ? application.getAuthToken()
                    : AuthTokens.basic(connection.username(), Objects.requireNonNull(connection.password()));
        }

        @Override
        public @Nullable AuthTokenManager getAuthTokenManager() {
            return connection.username() == null ? application.getAuthTokenManager() : null;
        }
    }
}
