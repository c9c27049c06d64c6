package io.github.gdsspring.autoconfigure.actuate;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.autoconfigure.ConditionalOnGds;
import io.github.gdsspring.autoconfigure.GdsAutoConfiguration;
import io.github.gdsspring.autoconfigure.job.GdsJobsAutoConfiguration;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.operations.GdsOperations;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.time.Duration;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.health.autoconfigure.contributor.ConditionalOnEnabledHealthIndicator;
import org.springframework.boot.health.contributor.HealthIndicator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Supplies the health indicator, the endpoint and the meters. */
@AutoConfiguration(after = {GdsAutoConfiguration.class, GdsJobsAutoConfiguration.class})
@ConditionalOnGds
@ConditionalOnBean(GdsOperations.class)
public final class GdsActuatorAutoConfiguration {

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(HealthIndicator.class)
    static class HealthConfiguration {

        @Bean
        @ConditionalOnEnabledHealthIndicator("gds")
        @ConditionalOnMissingBean(name = {"gdsHealthIndicator", "gdsHealthContributor"})
        GdsHealthIndicator gdsHealthIndicator(GdsOperations operations) {
            return new GdsHealthIndicator(operations, Duration.ofSeconds(5));
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(ConditionalOnAvailableEndpoint.class)
    @ConditionalOnBean({GdsJobs.class, GdsGraphs.class})
    static class EndpointConfiguration {

        @Bean
        @ConditionalOnAvailableEndpoint
        @ConditionalOnMissingBean
        GdsEndpoint gdsEndpoint(GdsOperations operations, GdsJobs jobs, GdsGraphs graphs) {
            return new GdsEndpoint(operations, jobs, graphs.results());
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(MeterBinder.class)
    static class MetricsConfiguration {

        /** The operations come later, since they are built with this listener. */
        @Bean
        @ConditionalOnMissingBean
        GdsMetrics gdsMetrics(ObjectProvider<GdsOperations> operations) {
            return new GdsMetrics(operations::getObject);
        }
    }
}
