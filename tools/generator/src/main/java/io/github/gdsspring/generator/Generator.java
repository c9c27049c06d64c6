package io.github.gdsspring.generator;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the classes of algorithms, pipelines, candidates, predictions and samplers, and the reference table. */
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

        List<String> importable =
                types.keySet().stream().map(name -> Java.ALGORITHM + "." + name).toList();

        Map<Path, String> files = new HashMap<>(Map.of(reference, Reference.of(algorithms)));
        types.forEach((name, source) ->
                files.put(path(sourceRoot, Java.ALGORITHM, name), Java.file(Java.ALGORITHM, source, List.of())));
        for (OptionClass type : spec.optionClasses()) {
            String packageName = type.section().packageName;
            files.put(
                    path(sourceRoot, packageName, type.name()),
                    Java.file(packageName, OptionClassSource.of(type), importable));
        }
        write(sourceRoot, files);
    }

    private static Path path(Path sourceRoot, String packageName, String type) {
        return sourceRoot.resolve(packageName.replace('.', '/')).resolve(type + ".java");
    }

    private static void write(Path sourceRoot, Map<Path, String> files) throws IOException {
        try (Stream<Path> existing =
                Files.walk(Files.createDirectories(sourceRoot)).filter(Files::isRegularFile)) {
            for (Path stale : existing.filter(file -> !files.containsKey(file)).toList()) {
                Files.delete(stale);
            }
        }
        for (Map.Entry<Path, String> file : files.entrySet()) {
            // An untouched file keeps its time, so that the compiler has nothing to do.
            if (!Files.exists(file.getKey()) || !Files.readString(file.getKey()).equals(file.getValue())) {
                Files.createDirectories(file.getKey().getParent());
                Files.writeString(file.getKey(), file.getValue());
            }
        }
    }
}
