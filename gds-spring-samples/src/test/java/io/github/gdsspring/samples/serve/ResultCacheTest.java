package io.github.gdsspring.samples.serve;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResultCacheTest {

    private static final List<String> KEY = List.of("key");

    private final ResultCache cache = new ResultCache();

    @Test
    void doesNotKeepAReadThatAJobOvertook() {
        cache.get(KEY, String.class, () -> {
            cache.evict();
            return List.of("old");
        });

        assertThat(cache.get(KEY, String.class, () -> List.of("new"))).containsExactly("new");
    }

    @Test
    void doesNotKeepMoreRowsThanItsBound() {
        cache.get(KEY, String.class, () -> Collections.nCopies(ResultCache.MAX_ROWS + 1, "many"));

        assertThat(cache.get(KEY, String.class, () -> List.of("few"))).containsExactly("few");
    }
}
