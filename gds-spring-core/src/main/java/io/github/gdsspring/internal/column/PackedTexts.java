package io.github.gdsspring.internal.column;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Some texts, of which each position takes only the bits that tell apart the characters found there. So a common prefix
 * is free, a digit takes four bits, and a UUID 16 bytes.
 */
final class PackedTexts {

    /** The symbol beyond the end of a text. That of a character is one more than its code. */
    private static final int END = 0;

    /** For each position, the symbols that occur there. */
    private final int[][] alphabets;

    private final long[] words;
    private final long bitsPerText;

    PackedTexts(List<String> texts) {
        alphabets = new int[texts.stream().mapToInt(String::length).max().orElse(0)][];
        Arrays.setAll(alphabets, position -> alphabet(texts, position));
        bitsPerText = Arrays.stream(alphabets).mapToLong(PackedTexts::width).sum();
        // A spare word lets every code be treated as if it crossed into the next.
        words = new long[Math.toIntExact(bitsPerText * texts.size() / 64 + 2)];
        long offset = 0;
        for (int position = 0; position < alphabets.length; position++) {
            pack(texts, position, offset);
            offset += width(alphabets[position]);
        }
    }

    String get(int row) {
        char[] text = new char[alphabets.length];
        int length = 0;
        long bit = row * bitsPerText;
        for (int[] alphabet : alphabets) {
            int symbol = alphabet[read(bit, width(alphabet))];
            if (symbol == END) {
                break;
            }
            text[length++] = (char) (symbol - 1);
            bit += width(alphabet);
        }
        return new String(text, 0, length);
    }

    long bytes() {
        return 8L * words.length
                + Arrays.stream(alphabets)
                        .mapToLong(alphabet -> 24 + 4L * alphabet.length)
                        .sum();
    }

    private void pack(List<String> texts, int position, long offset) {
        int[] alphabet = alphabets[position];
        int[] codes = new int[alphabet[alphabet.length - 1] + 1];
        for (int code = 0; code < alphabet.length; code++) {
            codes[alphabet[code]] = code;
        }
        for (int row = 0; row < texts.size(); row++) {
            write(row * bitsPerText + offset, codes[symbol(texts.get(row), position)]);
        }
    }

    private void write(long bit, long code) {
        int word = (int) (bit / 64);
        words[word] |= code << (bit % 64);
        words[word + 1] |= code >>> 1 >>> (63 - bit % 64);
    }

    private int read(long bit, int width) {
        int word = (int) (bit / 64);
        long code = (words[word] >>> (bit % 64)) | (words[word + 1] << 1 << (63 - bit % 64));
        return (int) code & ((1 << width) - 1);
    }

    private static int[] alphabet(List<String> texts, int position) {
        BitSet found = new BitSet();
        for (String text : texts) {
            found.set(symbol(text, position));
        }
        return found.stream().toArray();
    }

    private static int symbol(String text, int position) {
        return position < text.length() ? text.charAt(position) + 1 : END;
    }

    private static int width(int[] alphabet) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(alphabet.length - 1);
    }
}
