package io.github.gdsspring.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Chooses the Java that runs the server. */
final class JavaRuntime {

    private static final Pattern FEATURE = Pattern.compile("(?m)^JAVA_VERSION=\"(?:1\\.)?(\\d+)");

    private JavaRuntime() {}

    static Path executable(ServerLine line, @Nullable Path javaHome) throws IOException {
        return executable(line, Runtime.version().feature(), javaHome);
    }

    static Path executable(ServerLine line, int runningJava, @Nullable Path javaHome) throws IOException {
        if (runningJava >= line.minimumJava()) {
            return Path.of(System.getProperty("java.home"), "bin", "java");
        }
        if (javaHome == null) {
            throw unfit(line, "this is Java " + runningJava);
        }
        Path release = javaHome.resolve("release");
        Matcher feature = FEATURE.matcher(Files.isRegularFile(release) ? Files.readString(release) : "");
        if (!feature.find()) {
            throw unfit(line, javaHome + " is no Java installation");
        }
        if (Integer.parseInt(feature.group(1)) < line.minimumJava()) {
            throw unfit(line, javaHome + " is Java " + feature.group(1));
        }
        return javaHome.resolve("bin").resolve("java");
    }

    private static EmbeddedNeo4jException unfit(ServerLine line, String found) {
        return new EmbeddedNeo4jException("Neo4j " + line.neo4jVersion() + " needs Java " + line.minimumJava()
                + " or newer, but " + found + ". Name a newer one with javaHome(..) or"
                + " analytics.gds.embedded.java-home, or use the LTS line.");
    }
}
