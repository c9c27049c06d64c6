package io.github.gdsspring.samples.support;

import com.univocity.parsers.common.TextParsingException;
import com.univocity.parsers.common.input.BomInput;
import com.univocity.parsers.csv.CsvParser;
import com.univocity.parsers.csv.CsvParserSettings;
import com.univocity.parsers.csv.UnescapedQuoteHandling;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** The cells of a file, below the first line that names the wanted columns. The header holds normalized names. */
record DelimitedFile(Path path, char delimiter, int headerLine, List<String> header, List<Line> lines) {

    private static final int MOST_TITLE_LINES = 50;
    private static final Pattern PUNCTUATION = Pattern.compile("[^\\p{L}\\p{N}]");
    private static final Pattern PADDING = Pattern.compile("^[\\s\\h\\u200B\\uFEFF]+|[\\s\\h\\u200B\\uFEFF]+$");

    record Line(int number, List<String> cells) {

        String cell(int index) {
            return index >= 0 && index < cells.size() ? cells.get(index) : "";
        }
    }

    static DelimitedFile read(Path path, List<String> columns) {
        List<String> text = readLines(path);
        List<String> fewestMissing = columns;
        int likeliest = 0;
        for (int i = 0; i < Math.min(text.size(), MOST_TITLE_LINES); i++) {
            // The delimiter is detected on the header alone: titles and decimal commas would mislead the parser.
            CsvParserSettings settings = settings();
            settings.setDelimiterDetectionEnabled(true, ',', ';', '\t', '|');
            CsvParser parser = new CsvParser(settings);
            List<String> header = parser.parseAll(new StringReader(text.get(i) + "\n")).stream()
                    .flatMap(Arrays::stream)
                    .map(DelimitedFile::normalize)
                    .toList();
            List<String> missing =
                    columns.stream().filter(name -> indexOf(header, name) < 0).toList();
            if (missing.isEmpty()) {
                char delimiter = parser.getDetectedFormat().getDelimiter();
                return new DelimitedFile(path, delimiter, i + 1, header, new ArrayList<>()).withRows(text);
            }
            if (missing.size() < fewestMissing.size()) {
                fewestMissing = missing;
                likeliest = i;
            }
        }
        throw error(
                path,
                likeliest + 1,
                "the header lacks %s. It must name the columns %s.".formatted(spell(fewestMissing), spell(columns)));
    }

    static int indexOf(List<String> header, String names) {
        return Arrays.stream(names.split("\\|"))
                .mapToInt(name -> header.indexOf(normalize(name)))
                .filter(index -> index >= 0)
                .findFirst()
                .orElse(-1);
    }

    private DelimitedFile withRows(List<String> text) {
        CsvParserSettings settings = settings();
        settings.getFormat().setDelimiter(delimiter);
        settings.setUnescapedQuoteHandling(UnescapedQuoteHandling.RAISE_ERROR);
        CsvParser parser = new CsvParser(settings);
        // A quote that is never closed swallows the blank line that is added here, and so runs past the end.
        parser.beginParsing(new StringReader(String.join("\n", text.subList(headerLine, text.size())) + "\n\n"));
        int number = headerLine + 1;
        String badQuote = "a quote is not closed, or not doubled inside a quoted value. Mend the quotes.";
        try {
            for (String[] cells = parser.parseNext(); cells != null; cells = parser.parseNext()) {
                int breaks = Arrays.stream(cells)
                        .mapToInt(cell -> StringUtils.countOccurrencesOf(cell, "\n"))
                        .sum();
                if (breaks > 0 && number + breaks > text.size()) {
                    throw error(path, number, badQuote);
                }
                add(new Line(
                        number, Arrays.stream(cells).map(DelimitedFile::trim).toList()));
                number += 1 + breaks;
            }
        } catch (TextParsingException malformed) {
            throw error(path, number, badQuote);
        }
        if (lines.isEmpty()) {
            throw error(path, headerLine, "there are no rows below the header.");
        }
        return this;
    }

    private void add(Line line) {
        List<String> cells = line.cells();
        int width = cells.size();
        while (width > 0 && cells.get(width - 1).isEmpty()) {
            width--;
        }
        if (width > header.size()) {
            throw error(
                    path,
                    line.number(),
                    "there are %d values under %d columns. Put quotes around a value that contains '%c'."
                            .formatted(width, header.size(), delimiter));
        }
        // Files that were joined repeat their header.
        boolean isHeader = width > 0
                && normalize(cells.get(0)).equals(header.get(0))
                && cells.stream().map(DelimitedFile::normalize).toList().equals(header);
        if (width > 0 && !isHeader) {
            lines.add(line);
        }
    }

    private static List<String> readLines(Path path) {
        if (Files.isDirectory(path) || !Files.exists(path)) {
            throw new SampleException(path + (Files.exists(path) ? " is a folder, not a file." : " does not exist."));
        }
        boolean packed = StringUtils.endsWithIgnoreCase(path.toString(), ".gz");
        try (InputStream file = Files.newInputStream(path);
                InputStream content = packed ? new GZIPInputStream(file) : file) {
            byte[] bytes = content.readAllBytes();
            Charset marked = new BomInput(new ByteArrayInputStream(bytes)).getCharset();
            List<String> lines = new String(bytes, Objects.requireNonNullElse(marked, StandardCharsets.UTF_8))
                    .replace("\uFEFF", "")
                    .lines()
                    .toList();
            for (int i = 0; i < lines.size(); i++) {
                if (lines.get(i).indexOf('\uFFFD') >= 0 || lines.get(i).indexOf(0) >= 0) {
                    throw error(path, i + 1, "this is not UTF-8 text. Save the file as CSV in UTF-8.");
                }
            }
            return lines;
        } catch (IOException failure) {
            throw new SampleException("%s cannot be read: %s".formatted(path, failure), failure);
        }
    }

    private static CsvParserSettings settings() {
        CsvParserSettings settings = new CsvParserSettings();
        settings.getFormat().setLineSeparator("\n");
        settings.setCommentProcessingEnabled(false);
        settings.setSkipEmptyLines(false);
        settings.setReadInputOnSeparateThread(false);
        settings.setMaxCharsPerColumn(-1);
        settings.setMaxColumns(16_384);
        settings.setNullValue("");
        settings.setEmptyValue("");
        return settings;
    }

    private static String trim(@Nullable String cell) {
        return cell == null ? "" : PADDING.matcher(cell).replaceAll("");
    }

    private static String normalize(@Nullable String name) {
        return PUNCTUATION.matcher(trim(name)).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private static String spell(List<String> columns) {
        return String.join(", ", columns).replace("|", " or ");
    }

    private static SampleException error(Path path, int line, String cause) {
        return new SampleException("%s, line %d: %s".formatted(path, line, cause));
    }
}
