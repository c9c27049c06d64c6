package io.github.gdsspring.embedded;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.core.io.ClassPathResource;

/** Writes the files that a server starts from. */
final class ServerHome {

    private ServerHome() {}

    static void writeConfiguration(Path home, Path data, String address, ServerOptions options) throws IOException {
        var conf = new Properties();
        conf.setProperty("server.directories.data", data.toString().replace(File.separatorChar, '/'));
        conf.setProperty("server.bolt.enabled", "true");
        conf.setProperty("server.bolt.listen_address", address);
        conf.setProperty("server.bolt.advertised_address", address);
        conf.setProperty("server.http.enabled", "false");
        conf.setProperty("dbms.security.procedures.unrestricted", "gds.*");
        conf.setProperty("dbms.usage_report.enabled", "false");
        if (options.line() == ServerLine.CALENDAR) {
            conf.setProperty("dbms.fleet_manager.enabled", "false");
        }
        // Left alone, Neo4j takes half the machine's memory for its page cache and 256 MB of disk for each log.
        conf.setProperty("server.memory.pagecache.size", "512m");
        conf.setProperty("db.tx_log.preallocate", "false");
        conf.putAll(options.settings());
        try (OutputStream out = Files.newOutputStream(home.resolve("neo4j.conf"))) {
            conf.store(out, null);
        }
    }

    static void writePlugins(Path home, List<Path> plugins) throws IOException {
        Path folder = Files.createDirectories(home.resolve("plugins"));
        for (Path plugin : plugins) {
            Files.copy(plugin, folder.resolve(plugin.getFileName()));
        }
    }

    /** Returns an argument file for {@code java}, since the class path is too long for some command lines. */
    static Path writeClassPath(Path home, List<Path> jars) throws IOException {
        String classPath = Stream.concat(jars.stream(), Stream.of(writeLauncher(home)))
                .map(entry -> entry.toString().replace("\\", "\\\\").replace("\"", "\\\""))
                .collect(Collectors.joining(File.pathSeparator));
        return Files.writeString(
                home.resolve("class-path.args"),
                "-cp \"" + classPath + "\"",
                Charset.forName(System.getProperty("native.encoding")));
    }

    /** Read as a resource, because inside an executable jar this module is on no class path that a child could use. */
    private static Path writeLauncher(Path home) throws IOException {
        Path root = home.resolve("launcher");
        String name = ServerLauncher.class.getSimpleName() + ".class";
        Path folder = root.resolve(ServerLauncher.class.getPackageName().replace('.', '/'));
        try (InputStream in = new ClassPathResource(name, ServerLauncher.class).getInputStream()) {
            Files.copy(in, Files.createDirectories(folder).resolve(name));
        }
        return root;
    }
}
