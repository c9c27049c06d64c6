package io.github.gdsspring.embedded;

import eu.maveniverse.maven.mima.context.Context;
import eu.maveniverse.maven.mima.context.ContextOverrides;
import eu.maveniverse.maven.mima.runtime.standalonestatic.StandaloneStaticRuntime;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;
import org.eclipse.aether.transfer.AbstractTransferListener;
import org.eclipse.aether.transfer.TransferEvent;
import org.eclipse.aether.util.artifact.JavaScopes;
import org.eclipse.aether.util.filter.DependencyFilterUtils;

/** Resolves a server line as Maven would, with the mirrors, proxies and local repository of its settings. */
final class MavenFetch {

    private static final System.Logger LOG = System.getLogger(MavenFetch.class.getName());

    private final ContextOverrides settings;

    MavenFetch(ContextOverrides settings) {
        this.settings = settings;
    }

    static MavenFetch withUserSettings() {
        return new MavenFetch(ContextOverrides.create().withUserSettings(true).build());
    }

    List<Path> fetch(ServerLine line) {
        LOG.log(
                System.Logger.Level.INFO,
                "Fetching " + line.description() + " (GPL) through Maven. This happens once and can take minutes.");
        List<Dependency> roots = line.artifacts().stream()
                .map(coordinates -> new Dependency(new DefaultArtifact(coordinates), JavaScopes.RUNTIME))
                .toList();
        ContextOverrides overrides = settings.toBuilder()
                .transferListener(new Progress())
                // Otherwise Maven remembers a miss for a day, although the user has mended the mirror.
                .snapshotUpdatePolicy(ContextOverrides.SnapshotUpdatePolicy.ALWAYS)
                .build();
        try (Context maven = new StandaloneStaticRuntime().create(overrides)) {
            var request = new DependencyRequest(
                    new CollectRequest(roots, List.of(), maven.remoteRepositories()),
                    DependencyFilterUtils.classpathFilter(JavaScopes.RUNTIME));
            return maven
                    .repositorySystem()
                    .resolveDependencies(maven.repositorySystemSession(), request)
                    .getArtifactResults()
                    .stream()
                    .map(result -> result.getArtifact().getFile().toPath().toAbsolutePath())
                    .filter(file -> file.toString().endsWith(".jar"))
                    .toList();
        } catch (DependencyResolutionException ex) {
            throw new EmbeddedNeo4jException(
                    "Could not fetch " + line.description() + ". The first start needs Maven Central, or a mirror of it"
                            + " in ~/.m2/settings.xml. " + ex.getMessage(),
                    ex);
        }
    }

    private static final class Progress extends AbstractTransferListener {

        private static final long INTERVAL = TimeUnit.SECONDS.toNanos(5);

        private long lastReport = System.nanoTime();
        private long bytes;
        private int files;

        @Override
        public synchronized void transferSucceeded(TransferEvent event) {
            files++;
            bytes += event.getTransferredBytes();
            if (System.nanoTime() - lastReport >= INTERVAL) {
                lastReport = System.nanoTime();
                LOG.log(System.Logger.Level.INFO, "Fetched " + files + " files, " + bytes / 1_000_000 + " MB so far");
            }
        }
    }
}
