package io.github.gdsspring.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the Markdown files to the code that they quote and the pages that they link. CONTRIBUTING.md has the rules. */
class ManualTest {

    private static final Path ROOT = Path.of(System.getProperty("gds.test.root"));
    private static final List<Path> FILES = filesIn(ROOT.toFile()).toList();
    private static final Pattern SOURCE = Pattern.compile("<!-- (from|file): (\\S+) -->");
    private static final Pattern PASSAGE_END = Pattern.compile("\\R\\s*\\R|\\R(?=import )");
    private static final Pattern ASSERTION = Pattern.compile("(?ms)^ *assertThat.*?;$");

    static Stream<Path> pages() {
        return FILES.stream().filter(file -> file.toString().endsWith(".md")).map(ROOT::relativize);
    }

    @ParameterizedTest
    @MethodSource("pages")
    void codeIsQuotedFromItsSource(Path page) throws IOException {
        for (Page.Block block : Page.read(ROOT.resolve(page)).blocks) {
            Matcher source = SOURCE.matcher(block.comment());
            if (!source.matches()) {
                assertThat(block.language())
                        .as("%s must name the source of%n%s", page, block.code())
                        .isNotEqualTo("java");
            } else if (source.group(1).equals("file")) {
                assertThat(block.code())
                        .as("%s must show all of %s", page, source.group(2))
                        .isEqualToIgnoringWhitespace(read(source.group(2)));
            } else {
                assertThat(passagesNotIn(read(source.group(2)), block.code()))
                        .as("Passages of %s that are not in %s", page, source.group(2))
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void relativeLinksLeadSomewhere(Path page) throws IOException {
        Path file = ROOT.resolve(page);
        for (String link : Page.read(file).links) {
            if (!link.contains(":")) {
                String[] parts = link.split("#", 2);
                Path target = parts[0].isEmpty() ? file : file.resolveSibling(parts[0]);
                assertThat(target).as("%s links to %s", page, link).exists();
                if (parts.length == 2) {
                    assertThat(Page.read(target).anchors)
                            .as("%s links to %s", page, link)
                            .contains(parts[1]);
                }
            }
        }
    }

    private static List<String> passagesNotIn(String source, String code) {
        String whole = dense(source);
        String withoutAssertions = dense(ASSERTION.matcher(source).replaceAll(""));
        return PASSAGE_END
                .splitAsStream(code)
                .filter(passage -> !whole.contains(dense(passage)) && !withoutAssertions.contains(dense(passage)))
                .toList();
    }

    private static String dense(String code) {
        return code.replaceAll("\\s", "");
    }

    private static String read(String endOfPath) throws IOException {
        List<Path> found =
                FILES.stream().filter(file -> file.endsWith(endOfPath)).toList();
        assertThat(found).as("Files whose path ends in %s", endOfPath).hasSize(1);
        return Files.readString(found.get(0));
    }

    /** Never enters a build folder, in which files come and go. */
    private static Stream<Path> filesIn(File folder) {
        return Stream.of(folder.listFiles())
                .filter(file ->
                        !file.getName().startsWith(".") && !file.getName().equals("target"))
                .flatMap(file -> file.isDirectory() ? filesIn(file) : Stream.of(file.toPath()));
    }
}
