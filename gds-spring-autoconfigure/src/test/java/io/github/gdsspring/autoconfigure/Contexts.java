package io.github.gdsspring.autoconfigure;

import io.github.gdsspring.testserver.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.context.annotation.ImportCandidates;
import org.springframework.boot.data.neo4j.autoconfigure.DataNeo4jAutoConfiguration;
import org.springframework.boot.neo4j.autoconfigure.Neo4jAutoConfiguration;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.util.ClassUtils;

/** Applications with the auto-configurations that this module registers. */
public final class Contexts {

    private Contexts() {}

    public static AutoConfigurations autoConfigurations() {
        var classes = new ArrayList<Class<?>>();
        classes.add(Neo4jAutoConfiguration.class);
        classes.add(DataNeo4jAutoConfiguration.class);
        for (String name : ImportCandidates.load(AutoConfiguration.class, null)) {
            if (name.startsWith(Contexts.class.getPackageName())) {
                classes.add(ClassUtils.resolveClassName(name, null));
            }
        }
        return AutoConfigurations.of(classes.toArray(Class<?>[]::new));
    }

    public static ApplicationContextRunner serverDown() {
        return new ApplicationContextRunner()
                .withConfiguration(autoConfigurations())
                .withPropertyValues("spring.neo4j.uri=" + unusedUri());
    }

    public static ApplicationContextRunner serverUp() {
        return serverDown().withPropertyValues(connection());
    }

    /** The properties that connect to the shared server. */
    public static String[] connection() {
        TestServer server = TestServer.shared();
        return new String[] {
            "spring.neo4j.uri=" + server.uri(),
            "spring.neo4j.authentication.username=" + server.username(),
            "spring.neo4j.authentication.password=" + server.password()
        };
    }

    public static String unusedUri() {
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "bolt://127.0.0.1:" + socket.getLocalPort();
        } catch (IOException ex) {
            throw new UncheckedIOException(ex);
        }
    }
}
