package io.github.gdsspring.test;

import com.github.dockerjava.api.model.Bind;
import java.util.Collections;
import java.util.Objects;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.regex.Pattern;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.util.Assert;
import org.testcontainers.containers.GenericContainer;

/** Decides whether a container may be wiped. It is the only class that needs Testcontainers, which is optional. */
final class Containers {

    private static final Pattern DATA_FOLDER = Pattern.compile("(/data|/var/lib/neo4j/data)(/.*)?|/var/lib/neo4j/?");

    private static final Set<Object> SEEN_EMPTY = Collections.newSetFromMap(new WeakHashMap<>());

    private Containers() {}

    /** Returns the server of a {@code @ServiceConnection}, unless its container has data from outside the run. */
    static synchronized OwnServer requireDisposable(Neo4jConnectionDetails details) {
        // Boot offers the container only to subclasses of its details.
        GenericContainer<?> container =
                Objects.requireNonNull(ReflectionTestUtils.invokeMethod(details, "getContainer"));
        Assert.state(
                !container.isShouldBeReused(),
                "@GdsTest deletes all data before each test, so it refuses a reused container, which may hold another run's. Remove withReuse(true).");
        boolean mountsData = container.getBinds().stream()
                .map(Bind::getVolume)
                .anyMatch(volume -> DATA_FOLDER.matcher(volume.getPath()).matches());
        Assert.state(
                !mountsData && container.getVolumesFroms().isEmpty(),
                "@GdsTest deletes all data before each test, so it refuses a container whose data is mounted from outside. Remove the mount, and load the data with @CypherFixture.");
        // Data can be mounted in ways that a container's settings do not show.
        OwnServer server = new OwnServer(details);
        if (!SEEN_EMPTY.contains(container) && !server.isEmpty()) {
            server.close();
            throw new IllegalStateException(
                    "@GdsTest deletes all data before each test, so it refuses a container that already holds some. Give it an empty one, and load the data with @CypherFixture.");
        }
        SEEN_EMPTY.add(container);
        return server;
    }
}
