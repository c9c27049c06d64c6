package io.github.gdsspring.autoconfigure.job;

import io.github.gdsspring.job.GdsJobs;
import io.github.gdsspring.job.JobAlreadyRunningException;
import java.lang.reflect.Method;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import net.javacrumbs.shedlock.core.DefaultLockingTaskExecutor;
import net.javacrumbs.shedlock.core.LockConfiguration;
import net.javacrumbs.shedlock.core.LockProvider;
import net.javacrumbs.shedlock.core.LockingTaskExecutorListener;
import net.javacrumbs.shedlock.spring.ExtendedLockConfigurationExtractor;
import net.javacrumbs.shedlock.spring.annotation.LockProviderToUse;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.util.ReflectionUtils;

/** Runs a {@code @SchedulerLock} method as a job. ShedLock's interceptor, which comes next, finds the lock held. */
record SchedulerLockInterceptor(BeanFactory beans) implements MethodInterceptor {

    private static final Log log = LogFactory.getLog(SchedulerLockInterceptor.class);

    @Override
    public @Nullable Object invoke(MethodInvocation invocation) throws Throwable {
        Object target = Objects.requireNonNull(invocation.getThis());
        Method method = invocation.getMethod();
        LockConfiguration lock = beans.getBean(ExtendedLockConfigurationExtractor.class)
                .getLockConfiguration(target, method, invocation.getArguments())
                .orElseThrow();
        ShedLockJobLocks locks = beans.getBeanProvider(ShedLockJobLocks.class).getIfAvailable();
        if (locks == null || isHeldByThisThread(lock)) {
            KeptLock.onThisThread(lock.getName()).ifPresent(kept -> kept.keepAtLeast(lock.getLockAtLeastFor()));
            return invocation.proceed();
        }
        LockProvider provider = providerOf(target, method);
        LockingTaskExecutorListener listener = beans.getBeanProvider(LockingTaskExecutorListener.class)
                .getIfAvailable(() -> LockingTaskExecutorListener.NO_OP);
        AtomicBoolean began = new AtomicBoolean();
        tell(() -> listener.onLockAttempt(lock));
        try {
            return beans.getBean(GdsJobs.class)
                    .withLocks(name -> locks.tryLock(provider, lock))
                    .run(lock.getName(), () -> {
                        began.set(true);
                        tell(() -> listener.onLockAcquired(lock));
                        return proceed(invocation);
                    });
        } catch (JobAlreadyRunningException locked) {
            if (began.get()) {
                throw locked;
            }
            log.debug(locked.getMessage());
            tell(() -> listener.onLockNotAcquired(lock));
            return method.getReturnType() == Optional.class ? Optional.empty() : null;
        }
    }

    /** ShedLock runs a task without asking the provider exactly when the thread already has its lock. */
    private static boolean isHeldByThisThread(LockConfiguration lock) throws Throwable {
        return new DefaultLockingTaskExecutor(wanted -> Optional.empty())
                .executeWithLock(() -> true, lock)
                .wasExecuted();
    }

    private LockProvider providerOf(Object target, Method method) {
        return Stream.of(
                        AnnotationUtils.findAnnotation(method, LockProviderToUse.class),
                        AnnotationUtils.findAnnotation(target.getClass(), LockProviderToUse.class),
                        method.getDeclaringClass().getPackage().getAnnotation(LockProviderToUse.class))
                .filter(Objects::nonNull)
                .findFirst()
                .map(choice -> beans.getBean(choice.value(), LockProvider.class))
                .orElseGet(() -> beans.getBean(LockProvider.class));
    }

    private static @Nullable Object proceed(MethodInvocation invocation) throws Exception {
        try {
            return invocation.proceed();
        } catch (Throwable thrown) {
            ReflectionUtils.rethrowException(thrown);
            return null;
        }
    }

    private static void tell(Runnable listener) {
        try {
            listener.run();
        } catch (RuntimeException failure) {
            log.warn("A LockingTaskExecutorListener failed", failure);
        }
    }
}
