package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.server.Scope;
import io.github.gdsspring.memory.MemoryBudget;
import java.time.Duration;
import java.util.HexFormat;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * How one instance of the library is set up.
 *
 * @param application the name that marks this application's graphs
 * @param concurrency null for the least of the server's cores and its licence's cap
 * @param reproducible whether projections, algorithms and training get one thread and a seed, whatever they ask for
 * @param leaseTimeout how long a lease lives without a heartbeat
 */
public record InstanceSettings(
        String application,
        MemoryBudget budget,
        @Nullable Integer concurrency,
        boolean reproducible,
        Duration leaseTimeout,
        Supplier<Scope> scope) {

    /** The seed of a sample or random graph that has none, when all work is reproducible. */
    public static final long SEED = 42;

    private static final String MARK = ".gds-spring.";

    /** Returns a name that no other graph has, and that marks it as this application's. */
    public String newName(String prefix) {
        Assert.hasText(prefix, "A graph's prefix must not be empty");
        Assert.isTrue(prefix.length() <= 200, "A graph's prefix must not be longer than 200 characters");
        return prefix.strip() + "-"
                + HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits()) + MARK + application;
    }

    /** Returns the graph whose lease covers this name, if it is this application's: itself, or the one that it helps. */
    public @Nullable String leaseOf(String name) {
        Matcher own = Pattern.compile("(?s)(.*-[0-9a-f]{16}" + Pattern.quote(MARK + application) + ")(#\\w+)?")
                .matcher(name);
        return own.matches() ? own.group(1) : null;
    }
}
