package io.github.gdsspring.test;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.AnnotatedElement;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.neo4j.driver.exceptions.Neo4jException;
import org.neo4j.driver.summary.SummaryCounters;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.annotation.MergedAnnotations.SearchStrategy;
import org.springframework.core.io.ResourceLoader;
import org.springframework.util.StringUtils;

/** Finds and loads the files that {@link CypherFixture} names. */
final class Fixtures {

    private static final int QUOTED_CHARACTERS = 300;

    private static final Pattern POSITION = Pattern.compile("\\(line (\\d+), column \\d+ \\(offset: \\d+\\)\\)");

    private Fixtures() {}

    /** Returns a test's files, from the most general to its own, each once. */
    static Set<String> of(ExtensionContext test) {
        List<AnnotatedElement> elements = new ArrayList<>(test.getEnclosingTestClasses());
        elements.add(test.getRequiredTestClass());
        elements.add(test.getRequiredTestMethod());
        Set<String> locations = new LinkedHashSet<>();
        for (AnnotatedElement element : elements) {
            List<String> inherited = new ArrayList<>();
            // The search starts at the subclass, whose files come last.
            MergedAnnotations.from(element, SearchStrategy.TYPE_HIERARCHY).stream(CypherFixture.class)
                    .forEach(fixture -> inherited.addAll(0, List.of(fixture.getStringArray("value"))));
            locations.addAll(inherited);
        }
        return locations;
    }

    static void load(ResourceLoader resources, String location, OwnServer server) {
        List<CypherScript.Statement> statements = CypherScript.split(location, read(resources, location));
        for (int i = 0; i < statements.size(); i++) {
            CypherScript.Statement statement = statements.get(i);
            try {
                SummaryCounters changes = server.run(statement.text());
                if (changes.indexesAdded() > 0) {
                    server.run("CALL db.awaitIndexes()");
                }
            } catch (Neo4jException failure) {
                throw new IllegalStateException(
                        "Statement %d of the fixture %s, which starts at line %d, failed: %s%nThe statement: %s"
                                .formatted(
                                        i + 1,
                                        location,
                                        statement.line(),
                                        withLinesOfFile(String.valueOf(failure.getMessage()), statement),
                                        StringUtils.truncate(statement.text(), QUOTED_CHARACTERS)),
                        failure);
            }
        }
    }

    /** The server counts from the start of the statement. */
    private static String withLinesOfFile(String message, CypherScript.Statement statement) {
        return POSITION.matcher(message)
                .replaceAll(
                        position -> "(line %d)".formatted(statement.line() - 1 + Integer.parseInt(position.group(1))));
    }

    private static String read(ResourceLoader resources, String location) {
        try {
            byte[] bytes = resources.getResource(location).getContentAsByteArray();
            // A decoder reports what a String's constructor would replace in silence.
            return StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString();
        } catch (FileNotFoundException | NoSuchFileException missing) {
            throw new IllegalArgumentException(
                    "The fixture %s does not exist. Name it from the root of the class path, such as src/test/resources, or start with file:."
                            .formatted(location),
                    missing);
        } catch (CharacterCodingException malformed) {
            throw new IllegalArgumentException(
                    "The fixture %s is not UTF-8. Save it in that encoding.".formatted(location), malformed);
        } catch (IOException failure) {
            throw new UncheckedIOException("Could not read the fixture " + location, failure);
        }
    }
}
