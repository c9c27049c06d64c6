package io.github.gdsspring.test;

import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.DefaultListableBeanFactory;
import org.springframework.scheduling.config.TaskManagementConfigUtils;
import org.springframework.util.ClassUtils;

/** Leaves it to the test when a job runs: no schedule fires, and no lock outlasts its job. */
final class ScheduleReplacement implements BeanFactoryPostProcessor {

    private static final String SCHEDULER = TaskManagementConfigUtils.SCHEDULED_ANNOTATION_PROCESSOR_BEAN_NAME;

    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory factory) {
        var beans = (DefaultListableBeanFactory) factory;
        if (beans.containsBeanDefinition(SCHEDULER)) {
            beans.removeBeanDefinition(SCHEDULER);
        }
        if (ClassUtils.isPresent("net.javacrumbs.shedlock.core.LockProvider", beans.getBeanClassLoader())) {
            InMemoryLocks.replaceProviders(beans);
        }
    }
}
