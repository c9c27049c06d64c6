package io.github.gdsspring.testserver;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import java.time.Duration;
import java.util.Objects;
import java.util.stream.Stream;
import org.testcontainers.neo4j.Neo4jContainer;

/** The official image with GDS and APOC, which {@code -Dgds.test.container} puts in the embedded server's place. */
final class ServerContainer {

    static final String SWITCH = "gds.test.container";

    private ServerContainer() {}

    /** Testcontainers removes it when the JVM ends. */
    static Neo4jContainer start() {
        Neo4jContainer container = new Neo4jContainer("neo4j:2026.10.1")
                .withEnv("NEO4J_PLUGINS", "[\"graph-data-science\", \"apoc\"]")
                .withNeo4jConfig("server.memory.heap.max_size", "1g")
                .withNeo4jConfig("server.memory.pagecache.size", "128m")
                .withNeo4jConfig("dbms.usage_report.enabled", "false")
                .withRandomPassword()
                .withCreateContainerCmdModifier(ServerContainer::publishOnLoopback)
                // The image downloads GDS each time it starts.
                .withStartupTimeout(Duration.ofMinutes(5));
        container.start();
        return container;
    }

    private static void publishOnLoopback(CreateContainerCmd command) {
        Objects.requireNonNull(command.getHostConfig())
                .withPortBindings(Stream.of(Objects.requireNonNull(command.getExposedPorts()))
                        .map(port -> new PortBinding(Ports.Binding.bindIp("127.0.0.1"), port))
                        .toList());
    }
}
