package io.github.gdsspring.test;

import io.github.gdsspring.embedded.autoconfigure.EmbeddedNeo4jProperties;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.neo4j.driver.Driver;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.boot.context.properties.ConfigurationPropertiesBindHandlerAdvisor;
import org.springframework.boot.context.properties.bind.AbstractBindHandler;
import org.springframework.boot.context.properties.bind.BindContext;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.MapPropertySource;

/** Cuts every way from the context to a server that the application names, and leads it to the test's own. */
final class ServerReplacement implements BeanDefinitionRegistryPostProcessor {

    private static final String SERVER = "gdsTestServer";

    private static final String SERVICE_CONNECTION =
            "org.springframework.boot.testcontainers.service.connection.ServiceConnection";

    private static final ConfigurationPropertyName ANALYTICS_SERVER =
            ConfigurationPropertyName.of("analytics.gds.connection");

    private final ConfigurableEnvironment environment;

    ServerReplacement(ConfigurableEnvironment environment) {
        this.environment = environment;
    }

    /** Runs before any condition is evaluated. Code that reads an emptied URI itself fails, which is the safe outcome. */
    @Override
    public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
        Map<String, Object> overrides = Map.of(
                "spring.neo4j.uri", "",
                "spring.data.neo4j.database", "neo4j",
                "analytics.gds.connection.uri", "",
                "analytics.gds.embedded.enabled", false);
        environment.getPropertySources().addFirst(new MapPropertySource(GdsTest.class.getName(), overrides));
        registry.registerBeanDefinition(
                "gdsTestUnboundAnalyticsServer",
                new RootBeanDefinition(
                        ConfigurationPropertiesBindHandlerAdvisor.class, () -> UnboundAnalyticsServer::new));
    }

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory factory) {
        var beans = (DefaultListableBeanFactory) factory;
        String container = Stream.of(beans.getBeanNamesForType(Neo4jConnectionDetails.class, true, false))
                .filter(name -> beans.getBeanDefinition(name).hasAttribute(SERVICE_CONNECTION))
                .findFirst()
                .orElse(null);
        Supplier<OwnServer> chosen = container == null
                ? this::embedded
                : () -> Containers.requireDisposable(beans.getBean(container, Neo4jConnectionDetails.class));
        beans.registerBeanDefinition(SERVER, new RootBeanDefinition(OwnServer.class, chosen));
        Supplier<OwnServer> server = () -> beans.getBean(SERVER, OwnServer.class);
        Beans.replace(beans, Driver.class, name -> true, () -> server.get().newDriver());
        Beans.replace(
                beans,
                Neo4jConnectionDetails.class,
                name -> !name.equals(container),
                () -> server.get().details());
    }

    private OwnServer embedded() {
        return new OwnServer(EmbeddedServers.connectionTo(
                Binder.get(environment).bindOrCreate("analytics.gds.embedded", EmbeddedNeo4jProperties.class)));
    }

    /** Leaves the analytics server's credentials unbound, since they are refused without its URI. */
    private static final class UnboundAnalyticsServer extends AbstractBindHandler {

        UnboundAnalyticsServer(BindHandler parent) {
            super(parent);
        }

        @Override
        public <T> @Nullable Bindable<T> onStart(
                ConfigurationPropertyName name, Bindable<T> target, BindContext context) {
            return ANALYTICS_SERVER.isAncestorOf(name) ? null : super.onStart(name, target, context);
        }
    }
}
