package io.github.gdsspring.autoconfigure.job;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.autoconfigure.ConditionalOnGds;
import io.github.gdsspring.autoconfigure.GdsAutoConfiguration;
import io.github.gdsspring.autoconfigure.GdsProperties;
import io.github.gdsspring.autoconfigure.lock.Neo4jLockProviderAutoConfiguration;
import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.JobLocks;
import io.github.gdsspring.memory.GdsMemoryGuard;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.spring.ExtendedLockConfigurationExtractor;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.task.TaskDecorator;
import org.springframework.core.task.support.CompositeTaskDecorator;
import org.springframework.web.servlet.DispatcherServlet;

/** Supplies {@link GdsJobs}, and ends its jobs with the application. */
@AutoConfiguration(after = {GdsAutoConfiguration.class, Neo4jLockProviderAutoConfiguration.class})
@ConditionalOnGds
@ConditionalOnBean({GdsGraphs.class, GdsMemoryGuard.class})
@EnableConfigurationProperties(GdsProperties.class)
public final class GdsJobsAutoConfiguration {

    @Bean
    @ConditionalOnMissingBean
    GdsJobs gdsJobs(
            GdsMemoryGuard guard,
            GdsProperties properties,
            ApplicationEventPublisher events,
            ObjectProvider<JobLocks> locks,
            ObjectProvider<TaskDecorator> decorators) {
        return GdsJobs.builder(guard)
                .maxRunning(properties.jobs().maxRunning())
                .history(properties.jobs().history())
                .locks(locks.getIfAvailable(JobLocks::none))
                .eventPublisher(events)
                .taskDecorator(
                        new CompositeTaskDecorator(decorators.orderedStream().toList()))
                .build();
    }

    @Bean
    GdsShutdown gdsShutdown(
            ConfigurableApplicationContext context, ObjectProvider<GdsJobs> jobs, ObjectProvider<GdsGraphs> graphs) {
        return new GdsShutdown(context, jobs.stream().toList(), graphs.stream().toList());
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(LockProvider.class)
    @ConditionalOnBean(LockProvider.class)
    static class ShedLockConfiguration {

        @Bean
        @ConditionalOnMissingBean(JobLocks.class)
        ShedLockJobLocks gdsJobLocks(ObjectProvider<LockProvider> provider, GdsProperties properties) {
            return new ShedLockJobLocks(provider::getObject, properties.jobs().lockTimeout());
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(SchedulerLock.class)
    static final class SchedulerLockConfiguration {

        private SchedulerLockConfiguration() {}

        @Bean
        @ConditionalOnBean(ExtendedLockConfigurationExtractor.class)
        static SchedulerLockJobs gdsSchedulerLockJobs(BeanFactory beans) {
            return new SchedulerLockJobs(beans);
        }

        @Bean
        @ConditionalOnMissingBean(ExtendedLockConfigurationExtractor.class)
        static SchedulerLockCheck gdsSchedulerLockCheck() {
            return new SchedulerLockCheck();
        }
    }

    @Configuration(proxyBeanMethods = false)
    @ConditionalOnClass(DispatcherServlet.class)
    @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
    static class WebMvcConfiguration {

        @Bean
        @ConditionalOnMissingBean
        GdsProblemDetailsHandler gdsProblemDetailsHandler() {
            return new GdsProblemDetailsHandler();
        }
    }
}
