package io.github.gdsspring.autoconfigure.job;

import org.springframework.aop.Advisor;
import org.springframework.aop.PointcutAdvisor;
import org.springframework.aop.framework.Advised;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.config.SmartInstantiationAwareBeanPostProcessor;

/**
 * Puts a {@link SchedulerLockInterceptor} right in front of ShedLock's own, so that it holds the same place among the
 * bean's other advice, whatever order the application chose.
 */
final class SchedulerLockJobs implements SmartInstantiationAwareBeanPostProcessor {

    private static final String SHEDLOCK_ADVISOR = "net.javacrumbs.shedlock.spring.aop.MethodProxyScheduledLockAdvisor";

    private final BeanFactory beans;

    SchedulerLockJobs(BeanFactory beans) {
        this.beans = beans;
    }

    @Override
    public Object getEarlyBeanReference(Object bean, String beanName) {
        return postProcessAfterInitialization(bean, beanName);
    }

    @Override
    public Object postProcessAfterInitialization(Object bean, String beanName) {
        if (bean instanceof Advised proxy) {
            for (Advisor advisor : proxy.getAdvisors()) {
                if (advisor instanceof PointcutAdvisor locking
                        && advisor.getClass().getName().equals(SHEDLOCK_ADVISOR)) {
                    proxy.addAdvisor(
                            proxy.indexOf(advisor),
                            new DefaultPointcutAdvisor(locking.getPointcut(), new SchedulerLockInterceptor(beans)));
                }
            }
        }
        return bean;
    }
}
