package io.github.gdsspring.autoconfigure;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.GdsGraphsBuilder;
import io.github.gdsspring.memory.GdsMemoryGuard;
import io.github.gdsspring.memory.MemoryBudget;
import io.github.gdsspring.operations.GdsListener;
import io.github.gdsspring.operations.GdsOperations;
import io.micrometer.observation.ObservationRegistry;
import org.neo4j.driver.Driver;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.PropertyMapper;
import org.springframework.boot.neo4j.autoconfigure.ConfigBuilderCustomizer;
import org.springframework.boot.neo4j.autoconfigure.Neo4jAutoConfiguration;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;
import org.springframework.boot.neo4j.autoconfigure.Neo4jProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.Environment;
import org.springframework.data.neo4j.core.DatabaseSelectionProvider;
import org.springframework.data.neo4j.core.UserSelectionProvider;
import org.springframework.data.neo4j.core.convert.Neo4jConversions;
import org.springframework.data.neo4j.core.mapping.Neo4jMappingContext;
import org.springframework.data.neo4j.core.transaction.Neo4jBookmarkManager;
import org.springframework.util.StringUtils;

/** Supplies {@link GdsGraphs} and its companions on the application's driver. Start-up never waits for the server. */
@AutoConfiguration(
        after = Neo4jAutoConfiguration.class,
        afterName = "org.springframework.boot.data.neo4j.autoconfigure.DataNeo4jAutoConfiguration")
@ConditionalOnGds
@ConditionalOnBean(Driver.class)
@EnableConfigurationProperties({GdsProperties.class, Neo4jProperties.class})
public final class GdsAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    MemoryBudget gdsMemoryBudget(GdsProperties properties, Neo4jProperties neo4j) {
        return new MemoryBudget(
                properties.maxEstimatedBytes().toBytes(),
                properties.maxHeapShare(),
                OpenGraphLimit.of(properties.maxOpenGraphs(), neo4j.getPool().getMaxConnectionPoolSize()),
                properties.admissionWait());
    }

    /** Spring Data Neo4j's client and transaction manager find this bean, so each side reads the other's writes. */
    @Bean
    @ConditionalOnMissingBean
    Neo4jBookmarkManager neo4jBookmarkManager() {
        return Neo4jBookmarkManager.create();
    }

    @Bean
    @Conditional(OnAnalyticsServerCondition.class)
    @ConditionalOnMissingBean(GdsGraphs.class)
    AnalyticsDriver gdsAnalyticsDriver(
            GdsProperties properties,
            ObjectProvider<Neo4jConnectionDetails> application,
            ObjectProvider<ConfigBuilderCustomizer> customizers,
            ConfigurableEnvironment environment) {
        return new AnalyticsDriver(
                properties.connection(),
                application.getIfAvailable(() -> new Neo4jConnectionDetails() {}),
                customizers.orderedStream().toList(),
                environment);
    }

    /** Never lazy, since it sweeps at start-up. It depends on the drivers, so it drops its graphs before they close. */
    @Bean
    @Lazy(false)
    @ConditionalOnMissingBean
    GdsGraphs gdsGraphs(
            Driver driver,
            GdsProperties properties,
            MemoryBudget budget,
            Environment environment,
            ObjectProvider<AnalyticsDriver> analytics,
            ObjectProvider<Neo4jBookmarkManager> bookmarks,
            ObjectProvider<DatabaseSelectionProvider> databases,
            ObjectProvider<UserSelectionProvider> users,
            ObjectProvider<Neo4jConversions> conversions,
            ObjectProvider<Neo4jMappingContext> entities,
            ObjectProvider<ObservationRegistry> observations,
            ObjectProvider<GdsListener> listeners) {
        GdsGraphsBuilder builder = GdsGraphs.builder(driver)
                .budget(budget)
                .reproducible(properties.reproducible())
                .adopt(properties.results().adopt())
                // Asked for only when a result is stored, so that it may depend on this bean.
                .mappingContext(entities::getIfUnique)
                .leaseTimeout(properties.leaseTimeout())
                .sweepInterval(properties.sweep().interval());
        if (!properties.sweep().enabled()) {
            builder.withoutSweeper();
        }
        PropertyMapper map = PropertyMapper.get();
        map.from(environment.getProperty("spring.application.name"))
                .when(StringUtils::hasText)
                .to(builder::applicationName);
        map.from(properties.concurrency()).to(builder::concurrency);
        map.from(properties.timeout()).to(builder::timeout);
        analytics.ifAvailable(separate -> builder.analyticsDriver(separate.driver()));
        bookmarks.ifUnique(builder::bookmarkManager);
        databases.ifAvailable(builder::databaseSelection);
        users.ifAvailable(builder::userSelection);
        conversions.ifAvailable(builder::conversions);
        observations.ifAvailable(builder::observationRegistry);
        listeners.orderedStream().forEach(builder::listener);
        return builder.build();
    }

    @Bean
    @ConditionalOnMissingBean
    GdsMemoryGuard gdsMemoryGuard(GdsGraphs graphs) {
        return graphs.guard();
    }

    @Bean
    @ConditionalOnMissingBean
    GdsOperations gdsOperations(GdsGraphs graphs) {
        return graphs.operations();
    }
}
