package io.github.gdsspring.embedded;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a builder held when it was started. */
record ServerOptions(
        ServerLine line,
        String heap,
        @Nullable Path dataDirectory,
        @Nullable Path javaHome,
        Path cacheDirectory,
        int port,
        boolean gds,
        Map<String, String> settings,
        List<String> jvmArguments,
        Duration startTimeout) {}
