package io.github.gdsspring.samples.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {

    private static final String PLAIN = "id,amount\n007,1.5\nZo\u00eb,-2\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                PLAIN,
                "id;amount\r\n007;1,5\r\nZo\u00eb;-2",
                "id\tnote\trating\r007\t\t1.5\rZo\u00eb\ta, b\t-2\r",
                "Payments, May; draft\n\n Amount , I D \n\n1.5, 007\n,\n-2,Zo\u00eb\u00a0\n\n",
                "sep=;\n\"id\";\"note\";\"amount\"\n\"007\";\"a;\n\"\"b\"\"\";\"1,5\"\nZo\u00eb;5\" nail;(2)\n",
                "id,amount,\n007,$1.50,\nid,amount,\nZo\u00eb,\u22122,\n"
            })
    void readsFilesAsPeopleSaveThem(String text) throws IOException {
        assertThat(read(write(text))).containsExactly("007=1.5", "Zo\u00eb=-2.0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void heedsAByteOrderMarkInAGzipFile(String charset) throws IOException {
        Path file = folder.resolve("in.csv.gz");
        try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(("\uFEFF" + PLAIN).getBytes(Charset.forName(charset)));
        }
        assertThat(read(file)).containsExactly("007=1.5", "Zo\u00eb=-2.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id,amount/a,1//b,x          | line 4: amount 'x' is not a number
            id,amount/a,NaN             | line 2: amount 'NaN' is not a number
            id,amount/a,1e999           | line 2: amount '1e999' is too large
            id,rating/"a/b",1/c         | line 4: rating is empty
            id,amount/a,1,5             | line 2: there are 3 values under 2 columns
            id,amount,note/a,1,"x/b,2,y | line 2: a quote is not closed
            id,amount/a,1/"b"c,2        | line 3: a quote is not closed
            title/id,sum/a,1            | line 2: the header lacks amount or rating
            id,amount,Amount/a,1,2      | line 1: two columns are named 'amount'
            id,amount                   | line 1: there are no rows
            ``                          | line 1: the header lacks id, amount or rating
            id;amount/a;1.234           | line 2: amount '1.234' could mean 1.234 or 1234
            id,amount/a,"1,234"         | line 2: amount '1,234' could mean 1234 or 1.234
            id;amount/a;1,5/b;1.5/c;1.234 | line 4: amount '1.234' could mean
            """)
    void namesTheLineAndCause(String text, String message) throws IOException {
        Path file = write(text.replace('/', '\n'));
        assertThatThrownBy(() -> read(file)).hasMessageStartingWith(file + ", " + message);
    }

    @Test
    void refusesTextThatItWouldGarble() throws IOException {
        Path file = Files.writeString(folder.resolve("in.csv"), PLAIN, StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> read(file)).hasMessageContaining("line 3: this is not UTF-8");
    }

    @Test
    void settlesANumberByItsColumn() throws IOException {
        assertThat(read(write("id;amount\na;1.234\nb;2,5"))).containsExactly("a=1234.0", "b=2.5");
        assertThat(read(write("id;amount\na;1.234\nb;2.5"))).containsExactly("a=1.234", "b=2.5");
        assertThat(read(write("id;amount\na;1,234\nb;1 000.25"))).containsExactly("a=1234.0", "b=1000.25");
        assertThat(read(write("id,amount\na,1.234"))).containsExactly("a=1.234");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2024-02-13                    | 2024-02-13T00:00Z
            2024-02-13T09:30              | 2024-02-13T09:30Z
            2024-02-13 09:30:05.25+01:00  | 2024-02-13T08:30:05.25Z
            2024-02-13 09:30:05 UTC       | 2024-02-13T09:30:05Z
            2024/2/13 9:30                | 2024-02-13T09:30Z
            20240213                      | 2024-02-13T00:00Z
            01.02.2024                    | 2024-02-01T00:00Z
            13/02/24                      | 2024-02-13T00:00Z
            2/13/2024 1:30:00 PM          | 2024-02-13T13:30Z
            13-FEB-24                     | 2024-02-13T00:00Z
            February 13, 2024             | 2024-02-13T00:00Z
            Tue, 13 Feb 2024 09:30:00 GMT | 2024-02-13T09:30Z
            1707816600.5                  | 2024-02-13T09:30:00.5Z
            1707816600000                 | 2024-02-13T09:30Z
            """)
    void readsCommonSpellingsOfTime(String text, OffsetDateTime expected) throws IOException {
        assertThat(times(text)).containsExactly(expected);
    }

    @Test
    void settlesADateByItsColumnOrSaysWhyNot() throws IOException {
        assertThat(times("01/02/2024", "13/02/2024").get(0)).isEqualTo("2024-02-01T00:00Z");
        assertThat(times("01/02/2024", "02/13/2024").get(0)).isEqualTo("2024-01-02T00:00Z");
        assertThatThrownBy(() -> times("03/03/2024", "01/02/2024"))
                .hasMessageContaining("line 3: at '01/02/2024' could mean 2024-02-01 or 2024-01-02");
        assertThatThrownBy(() -> times("2024-02-30")).hasMessageContaining("is not a date");
        assertThatThrownBy(() -> times("45335")).hasMessageContaining("spreadsheet's day number");
    }

    private List<OffsetDateTime> times(String... values) throws IOException {
        return Table.read(write("id;at\na;" + String.join("\na;", values)), "at")
                .map(row -> row.time("at"));
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("in.csv"), text);
    }

    private static List<String> read(Path file) {
        return Table.read(file, "id", "amount|rating").map(row -> row.text("id") + "=" + row.number("amount|rating"));
    }
}
