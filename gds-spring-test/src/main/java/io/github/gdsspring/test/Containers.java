package io.github.gdsspring.test;

import com.github.dockerjava.api.model.Bind;
import java.util.Objects;
import java.util.regex.Pattern;
import org.springframework.boot.neo4j.autoconfigure.Neo4jConnectionDetails;
import org.springframework.test.util.ReflectionTestUtils;
import org.springframework.util.Assert;
import org.testcontainers.containers.GenericContainer;

/** Decides whether a container may be wiped. It is the only class that needs Testcontainers, which is optional. */
final class Containers {

    private static final Pattern DATA_FOLDER = Pattern.compile("(/data|/var/lib/neo4j/data)(/.*)?|/var/lib/neo4j/?");

    private Containers() {}

    /** Returns the details of a {@code @ServiceConnection}, unless its container's data outlives the run. */
    static Neo4jConnectionDetails requireDisposable(Neo4jConnectionDetails details) {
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
        return details;
    }
}
