package io.github.gdsspring.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.gdsspring.test.CypherScript.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CypherScriptTest {

    @Test
    void readsAFileFromWindows() {
        assertThat(CypherScript.split("f", "\uFEFFRETURN 1; // one\r\n\r\nRETURN 'a\r\nb';\r\n"))
                .containsExactly(new Statement("RETURN 1", 1), new Statement("RETURN 'a\nb'", 3));
    }

    @Test
    void readsAnExport() {
        assertThat(CypherScript.split("f", ":begin\nCREATE (n\n:A);\n:commit\n"))
                .containsExactly(new Statement("CREATE (n\n:A)", 2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "RETURN 'a;b'",
                "RETURN 'a\\';b'",
                "RETURN 'a\\\\'",
                "RETURN \"it's; /* no comment\"",
                "RETURN 1 AS `a``;\\`",
                "RETURN /* it's; */ 4 / 2",
                "RETURN // it's;\n1"
            })
    void keepsAStatementWhole(String statement) {
        assertThat(CypherScript.split("f", statement + ";RETURN 2"))
                .extracting(Statement::text)
                .containsExactly(statement, "RETURN 2");
    }

    @Test
    void findsNothingAmongComments() {
        assertThat(CypherScript.split("f", " ;; /* a */ ;\n// b")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            RETURN 'open\\   | opens a ' that is never closed
            RETURN 1 /*/    | opens a comment that is never closed
            :param x => 1   | has ':param x => 1', which is a command of Cypher Shell
            """)
    void namesTheLineThatCannotBeRead(String text, String problem) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CypherScript.split("f.cypher", "RETURN 1;\n" + text))
                .withMessageStartingWith("Line 2 of the fixture f.cypher " + problem);
    }
}
