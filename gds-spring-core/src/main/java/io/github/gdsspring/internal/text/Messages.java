package io.github.gdsspring.internal.text;

import java.util.regex.Pattern;

/** Keeps a message readable whatever it quotes. The exceptions apply it, so no code that throws one has to. */
public final class Messages {

    private static final int FIRST_CHARACTERS = 100;
    private static final int LONGEST_MESSAGE = 1_200;
    private static final int HEAD = 500;
    private static final int TAIL = 400;

    /** A word that is longer than the name of any graph. What closes its quotation or sentence is kept. */
    private static final Pattern LONG_WORD = Pattern.compile("(?<!\\S)(\\S{%d})\\S{400,}+".formatted(FIRST_CHARACTERS));

    private static final String CLOSING = "'\"`)]}.,:;";

    private Messages() {}

    /** Cuts each overlong word, and then the middle of an overlong text, since its cause comes first and its fix last. */
    public static String brief(String message) {
        String text = LONG_WORD.matcher(message).replaceAll(word -> "$1..." + closing(message, word.end()));
        if (text.length() <= LONGEST_MESSAGE) {
            return text;
        }
        // Between words if there are any, so that no number turns into another.
        int head = text.lastIndexOf(' ', HEAD);
        int tail = text.indexOf(' ', text.length() - TAIL);
        return text.substring(0, head < 0 ? HEAD : head) + " ..." + (tail < 0 ? "" : text.substring(tail));
    }

    /** Returns a name, or the first characters of an overlong one. */
    public static String start(String name) {
        return name.codePointCount(0, name.length()) <= FIRST_CHARACTERS
                ? name
                : name.substring(0, name.offsetByCodePoints(0, FIRST_CHARACTERS)) + "...";
    }

    private static String closing(String message, int end) {
        int start = end;
        while (start > end - 4 && CLOSING.indexOf(message.charAt(start - 1)) >= 0) {
            start--;
        }
        return message.substring(start, end);
    }
}
