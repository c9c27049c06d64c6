package io.github.gdsspring.test;

import io.micrometer.observation.ObservationRegistry;
import net.javacrumbs.shedlock.spring.ExtendedLockConfigurationExtractor;
import net.javacrumbs.shedlock.spring.annotation.EnableSchedulerLock;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** What the slice adds to the starter's beans. */
@AutoConfiguration(
        beforeName = "io.github.gdsspring.autoconfigure.job.GdsJobsAutoConfiguration",
        afterName = "org.springframework.boot.micrometer.observation.autoconfigure.ObservationAutoConfiguration")
final class SliceAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    ObservationRegistry observationRegistry() {
        return ObservationRegistry.create();
    }

    @Bean
    static BeanPostProcessor gdsTestGraphOrigins() {
        return new BeanPostProcessor() {
            @Override
            public Object postProcessAfterInitialization(Object bean, String name) {
                if (bean instanceof ObservationRegistry registry) {
                    registry.observationConfig().observationHandler(GraphOrigins.ALL);
                }
                return bean;
            }
        };
    }

    /** The application may enable ShedLock in a configuration class, which the slice leaves out. */
    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(EnableSchedulerLock.class)
    @ConditionalOnMissingBean(ExtendedLockConfigurationExtractor.class)
    @EnableSchedulerLock(defaultLockAtMostFor = "1h")
    static class ShedLockConfiguration {}
}
