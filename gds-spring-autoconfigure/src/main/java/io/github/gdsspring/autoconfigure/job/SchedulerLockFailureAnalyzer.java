package io.github.gdsspring.autoconfigure.job;

import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

final class SchedulerLockFailureAnalyzer extends AbstractFailureAnalyzer<SchedulerLockNotEnabledException> {

    @Override
    protected FailureAnalysis analyze(Throwable rootFailure, SchedulerLockNotEnabledException cause) {
        return new FailureAnalysis(
                cause.getMessage(),
                "Add @EnableSchedulerLock(defaultLockAtMostFor = \"10m\") to a configuration class.",
                cause);
    }
}
