package io.github.gdsspring.autoconfigure.job;

import java.lang.reflect.Method;
import org.springframework.util.ClassUtils;

final class SchedulerLockNotEnabledException extends IllegalStateException {

    SchedulerLockNotEnabledException(Method method) {
        super("%s has @SchedulerLock, but without @EnableSchedulerLock every instance would run it."
                .formatted(ClassUtils.getQualifiedMethodName(method)));
    }
}
