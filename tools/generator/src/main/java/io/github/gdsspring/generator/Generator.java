package io.github.gdsspring.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the algorithm classes and their reference table. */
public final class Generator {

    private Generator() {}

    /** Takes the spec's folder, the root of the sources to write, and the file for the reference table. */
    public static void main(String[] args) throws IOException {
        generate(Path.of(args[0]), Path.of(args[1]), Path.of(args[2]));
    }

    static void generate(Path specFolder, Path sourceRoot, Path reference) throws IOException {
        Spec spec = Spec.read(specFolder);
        List<Algorithm> algorithms = spec.algorithms();
        Map<String, String> types = new HashMap<>(RecordSource.sharedTypes(algorithms));
        types.put("Algorithms", FactorySource.algorithms(algorithms));
        types.put("Definitions", FactorySource.definitions(algorithms));
        spec.enums().forEach((name, entry) -> types.put(name, EnumSource.of(name, entry)));
        algorithms.forEach(algorithm -> types.put(algorithm.className(), AlgorithmSource.of(algorithm)));

        Path folder = Files.createDirectories(sourceRoot.resolve(Java.PACKAGE.replace('.', '/')));
        Map<Path, String> files = new HashMap<>(Map.of(reference, Reference.of(algorithms)));
        types.forEach((name, source) -> files.put(folder.resolve(name + ".java"), Java.file(source)));
        try (Stream<Path> existing = Files.list(folder)) {
            for (Path stale : existing.filter(file -> !files.containsKey(file)).toList()) {
                Files.delete(stale);
            }
        }
        for (Map.Entry<Path, String> file : files.entrySet()) {
            // An untouched file keeps its time, so that the compiler has nothing to do.
            if (!Files.exists(file.getKey()) || !Files.readString(file.getKey()).equals(file.getValue())) {
                Files.writeString(file.getKey(), file.getValue());
            }
        }
    }
}
