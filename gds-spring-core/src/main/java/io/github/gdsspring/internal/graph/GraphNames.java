package io.github.gdsspring.internal.graph;

import io.github.gdsspring.internal.engine.GraphName;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/** Names graphs and models so that no two collide, and so that this application's can be told from all others. */
public record GraphNames(String application) {

    private static final String MARK = ".gds-spring.";

    public GraphName next(String prefix) {
        Assert.hasText(prefix, "A graph's prefix must not be empty");
        Assert.isTrue(prefix.length() <= 200, "A graph's prefix must not be longer than 200 characters");
        String random = HexFormat.of().toHexDigits(UUID.randomUUID().getLeastSignificantBits());
        return new GraphName(prefix, prefix.strip() + "-" + random + MARK + application);
    }

    /** Returns the name of the lease that covers a graph, its companion or a model; null if it is not ours. */
    @Nullable
    String leaseOf(String name) {
        Matcher own = Pattern.compile("(?s)(.*-[0-9a-f]{16}" + Pattern.quote(MARK + application) + ")(#\\w+)?")
                .matcher(name);
        return own.matches() ? own.group(1) : null;
    }
}
