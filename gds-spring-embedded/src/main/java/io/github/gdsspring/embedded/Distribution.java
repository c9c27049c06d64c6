package io.github.gdsspring.embedded;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** The jars of a server line. They stay in the local Maven repository; the cache only lists them. */
record Distribution(List<Path> jars) {

    static Distribution of(ServerLine line, Path cacheDirectory) throws IOException {
        return of(line, cacheDirectory, MavenFetch.withUserSettings());
    }

    static Distribution of(ServerLine line, Path cacheDirectory, MavenFetch maven) throws IOException {
        Path folder = cacheDirectory.resolve("neo4j-" + line.neo4jVersion() + "-gds-" + line.gdsVersion());
        try (FolderLock lock = FolderLock.acquire(folder)) {
            Path list = folder.resolve("jars.txt");
            List<Path> jars = Files.exists(list)
                    ? Files.readAllLines(list).stream().map(Path::of).toList()
                    : List.of();
            if (jars.isEmpty() || !jars.stream().allMatch(Files::isRegularFile)) {
                jars = maven.fetch(line);
                Path draft = Files.write(
                        folder.resolve("jars.tmp"),
                        jars.stream().map(Path::toString).toList());
                Files.move(draft, list, StandardCopyOption.ATOMIC_MOVE);
            }
            return new Distribution(jars);
        }
    }

    Distribution withoutGds() {
        return new Distribution(jars.stream().filter(jar -> !isGds(jar)).toList());
    }

    /** The jars with procedures, which Neo4j finds only in its plugins folder. */
    List<Path> plugins() {
        return jars.stream()
                .filter(Distribution::isGds)
                .filter(jar -> jar.getFileName().toString().matches("(proc|alpha-proc|cypher-aggregation)-.*"))
                .toList();
    }

    /** Maven lays a jar out as group/artifact/version/file. */
    private static boolean isGds(Path jar) {
        return jar.resolve("../../..").normalize().endsWith(ServerLine.GDS_GROUP.replace('.', '/'));
    }
}
