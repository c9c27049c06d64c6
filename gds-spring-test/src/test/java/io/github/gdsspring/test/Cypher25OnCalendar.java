package io.github.gdsspring.test;

import static org.awaitility.Awaitility.await;

import java.time.Duration;
import org.springframework.test.context.TestContext;
import org.springframework.test.context.TestExecutionListener;

/** Gives the slice's Calendar server the language of a new installation. The slice takes no server settings. */
final class Cypher25OnCalendar implements TestExecutionListener {

    private static boolean switched;

    @Override
    public void beforeTestClass(TestContext context) {
        if (!switched && "calendar".equalsIgnoreCase(System.getProperty("gds.test.line"))) {
            StandInContainer.run("ALTER DATABASE neo4j SET DEFAULT LANGUAGE CYPHER 25");
            // Cypher 5 has no LET.
            await().atMost(Duration.ofSeconds(30))
                    .ignoreExceptions()
                    .until(() -> !StandInContainer.run("LET version = 25 RETURN version")
                            .isEmpty());
            switched = true;
        }
    }
}
