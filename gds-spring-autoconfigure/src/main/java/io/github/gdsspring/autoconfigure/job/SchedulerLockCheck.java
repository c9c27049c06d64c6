package io.github.gdsspring.autoconfigure.job;

import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/** Present when ShedLock is not enabled, to refuse the annotations that it would silently ignore. */
final class SchedulerLockCheck implements BeanPostProcessor {

    @Override
    public Object postProcessBeforeInitialization(Object bean, String beanName) {
        Class<?> type = ClassUtils.getUserClass(bean);
        if (AnnotationUtils.isCandidateClass(type, SchedulerLock.class)) {
            ReflectionUtils.doWithMethods(
                    type,
                    method -> {
                        throw new SchedulerLockNotEnabledException(method);
                    },
                    method -> AnnotatedElementUtils.hasAnnotation(method, SchedulerLock.class));
        }
        return bean;
    }
}
