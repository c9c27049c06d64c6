package io.github.gdsspring.autoconfigure.lock;

import io.github.gdsspring.autoconfigure.ConditionalOnGds;
import io.github.gdsspring.autoconfigure.GdsAutoConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import org.neo4j.driver.Driver;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.data.neo4j.core.DatabaseSelectionProvider;

/** Keeps ShedLock's locks in the application's database, unless it has a {@link LockProvider} of its own. */
@AutoConfiguration(after = GdsAutoConfiguration.class)
@ConditionalOnGds
@ConditionalOnClass(LockProvider.class)
@ConditionalOnBean(Driver.class)
public final class Neo4jLockProviderAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean(LockProvider.class)
    Neo4jLockProvider neo4jLockProvider(Driver driver, ObjectProvider<DatabaseSelectionProvider> databases) {
        DatabaseSelectionProvider database =
                databases.getIfAvailable(DatabaseSelectionProvider::getDefaultSelectionProvider);
        return new Neo4jLockProvider(
                driver, () -> database.getDatabaseSelection().getValue());
    }
}
