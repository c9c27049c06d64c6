package io.github.gdsspring.samples.serve;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.gdsspring.job.JobFinishedEvent;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** Keeps the rows of recent reads until a job ends. */
@Component
final class ResultCache {

    static final int MAX_ROWS = 50_000;

    /** Jobs on other instances send no event here. */
    private static final Duration MAX_AGE = Duration.ofMinutes(1);

    private volatile Cache<List<?>, List<?>> reads = empty();

    <T> List<T> get(List<?> key, Class<T> type, Supplier<List<T>> read) {
        return reads.get(key, absent -> read.get()).stream().map(type::cast).toList();
    }

    /**
     * A job may have written whatever its outcome. The cache is replaced, not cleared, so that a read which began
     * before the job ended cannot put its old rows back.
     */
    @EventListener(JobFinishedEvent.class)
    void evict() {
        reads = empty();
    }

    private static Cache<List<?>, List<?>> empty() {
        return Caffeine.newBuilder()
                .maximumWeight(MAX_ROWS)
                .weigher((List<?> key, List<?> rows) -> 1 + rows.size())
                .expireAfterWrite(MAX_AGE)
                .executor(Runnable::run)
                .build();
    }
}
