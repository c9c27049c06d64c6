package io.github.gdsspring.generator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GeneratorTest {

    private static final String SPEC = """
            family: Examples
            columns:
              nodeId: {type: node, as: node, doc: the node}
            algorithms:
              first:
                doc: The first.
                modes: [stream]
                options:
                  rate: {type: double, range: "> 0, <= 1", default: 0.5, doc: the rate}
                row: {nodeId: [SOURCE]}
              second:
                doc: The second.
                modes: [stream]
                row: {nodeId: []}
            candidates:
              Parent:
                doc: The parent.
                options:
                  depth: {type: int, range: ">= 1", tunable: true, doc: the depth}
              Child:
                doc: The child.
                extends: Parent
                kind: CHILD
                factories: {of: {}}
            """;

    @TempDir
    Path folder;

    @Test
    void anEntryGivesAFactoryAClassAndALineOfTheReference() throws IOException {
        generate(SPEC);

        assertThat(source("Algorithms")).content().contains("public static First first()");
        assertThat(source("First"))
                .content()
                .contains(
                        "/** Sets the rate: above 0 and at most 1. The default is 0.5. */",
                        "public First rate(double rate)",
                        "public record Row(@Yield(\"nodeId\") StoredNode node)")
                .doesNotContain("HasStats");
        assertThat(folder.resolve("reference.md")).content().contains("| `first()` | `gds.first` | stream |");
    }

    @Test
    void aClassInheritsTheStepsOfItsParentAndRepeatsTheirRules() throws IOException {
        generate(SPEC);

        assertThat(folder.resolve("java/io/github/gdsspring/pipeline/Parent.java"))
                .content()
                .contains("permits Child", "public final T depth(int depth)", "depth(int from, int below)");
        assertThat(folder.resolve("java/io/github/gdsspring/pipeline/Child.java"))
                .content()
                .contains("extends Parent<Child>", "Option.integer(\"depth\", Range.ANY.atLeast(1)).tunable()")
                .doesNotContain("depth(int");
    }

    @Test
    void leavesUnchangedFilesUntouchedAndRemovesStaleOnes() throws IOException {
        generate(SPEC);
        FileTime longAgo = FileTime.fromMillis(0);
        Files.setLastModifiedTime(source("First"), longAgo);

        generate(SPEC.replace("second:", "third:"));

        assertThat(Files.getLastModifiedTime(source("First"))).isEqualTo(longAgo);
        assertThat(source("Second")).doesNotExist();
        assertThat(source("Algorithms")).content().contains("third()");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "options:|opts:|examples.yaml: Unrecognized property \"opts\"",
                "second:|first:|Duplicate",
                "type: double|type: float|Algorithm first: there is no option type 'float'",
                "> 0, <= 1|0..1|Algorithm first: the range '0..1' is not like",
                "{nodeId: []}|{node: []}|Algorithm second: there is no column 'node', only [nodeId]",
                "row: {nodeId: []}|tier: beta|Algorithm second: its stream mode has no columns",
                "extends: Parent|extends: Aunt|Class Child: there is no class 'Aunt'",
                "{of: {}}|{of: {required: [width]}}|Class Child: there is no option 'width'",
                "doc: The second.|tier: beta|Algorithm second: it needs a doc"
            })
    void aMistakeInTheSpecIsNamed(String right, String wrong, String message) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> generate(SPEC.replace(right, wrong)))
                .withMessageContaining(message);
    }

    private void generate(String spec) throws IOException {
        Files.writeString(folder.resolve("examples.yaml"), spec);
        Generator.generate(folder, folder.resolve("java"), folder.resolve("reference.md"));
    }

    private Path source(String type) {
        return folder.resolve("java/io/github/gdsspring/algorithm/" + type + ".java");
    }
}
