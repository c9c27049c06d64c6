package io.github.gdsspring.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import eu.maveniverse.maven.mima.context.ContextOverrides;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

/** Fetches from a mirror of empty jars that only a settings.xml names. */
class DistributionTest {

    @TempDir
    Path temp;

    private Path mirror;
    private MavenFetch maven;

    @BeforeEach
    void writeSettings() throws IOException {
        mirror = Files.createDirectory(temp.resolve("mirror"));
        Path settings = Files.writeString(temp.resolve("settings.xml"), """
                <settings>
                  <mirrors><mirror><id>own</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
                </settings>
                """.formatted(mirror.toUri()));
        maven = new MavenFetch(ContextOverrides.create()
                .withUserSettings(true)
                .withUserSettingsXmlOverride(settings)
                .withLocalRepositoryOverride(temp.resolve("local"))
                .checksumPolicy(ContextOverrides.ChecksumPolicy.IGNORE)
                .build());
    }

    @Test
    void fetchesThroughTheSettingsAndThenNeedsNoRepository() throws IOException {
        publish();
        Distribution fetched = distribution();
        assertThat(fetched.jars()).hasSize(6).allMatch(jar -> jar.startsWith(temp.resolve("local")));
        assertThat(fetched.withoutGds().jars()).singleElement().asString().endsWith("neo4j-5.26.30.jar");

        Files.writeString(temp.resolve("settings.xml"), "not even XML");
        FileSystemUtils.deleteRecursively(mirror);

        assertThat(distribution()).isEqualTo(fetched);
    }

    @Test
    void fetchesAgainWhatWasDeleted() throws IOException {
        publish();
        FileSystemUtils.deleteRecursively(distribution().jars().get(0).getParent());

        assertThat(distribution().jars()).hasSize(6).allMatch(Files::exists);
    }

    @Test
    void firstStartsAtTheSameTimeAllGetEveryJar() throws Exception {
        publish();
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try {
            Callable<Distribution> start = this::distribution;
            for (Future<Distribution> result : threads.invokeAll(Collections.nCopies(4, start))) {
                assertThat(result.get().jars()).hasSize(6);
            }
        } finally {
            threads.shutdown();
        }
    }

    @Test
    void aFailedFetchNamesTheFixAndIsNotRemembered() throws IOException {
        assertThatExceptionOfType(EmbeddedNeo4jException.class)
                .isThrownBy(this::distribution)
                .withMessageContainingAll("settings.xml", "org.neo4j:neo4j");

        publish();

        assertThat(distribution().jars()).hasSize(6);
    }

    private Distribution distribution() throws IOException {
        return Distribution.of(ServerLine.LTS, temp.resolve("cache"), maven);
    }

    private void publish() throws IOException {
        for (String coordinates : ServerLine.LTS.artifacts()) {
            String[] part = coordinates.split(":");
            Path folder = Files.createDirectories(
                    mirror.resolve(part[0].replace('.', '/')).resolve(part[1]).resolve(part[2]));
            Files.createFile(folder.resolve(part[1] + "-" + part[2] + ".jar"));
            Files.writeString(
                    folder.resolve(part[1] + "-" + part[2] + ".pom"), """
                    <project>
                      <modelVersion>4.0.0</modelVersion>
                      <groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version>
                    </project>
                    """.formatted(part[0], part[1], part[2]));
        }
    }
}
