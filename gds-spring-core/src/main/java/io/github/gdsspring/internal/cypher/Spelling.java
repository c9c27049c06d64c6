package io.github.gdsspring.internal.cypher;

import io.github.gdsspring.error.UnknownNameException;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt one probably meant. */
public final class Spelling {

    private static final int MOST_LISTED = 12;

    private Spelling() {}

    public static @Nullable String nearest(String name, Collection<String> known) {
        return nearest(name, known, Math.max(2, name.length() / 3));
    }

    /** Returns the known name that differs least, and by no more than this many letters. */
    public static @Nullable String nearest(String name, Collection<String> known, int allowed) {
        String lower = name.toLowerCase(Locale.ROOT);
        ToLongFunction<String> distance =
                candidate -> LevenshteinDistance.getDefaultInstance().apply(lower, candidate.toLowerCase(Locale.ROOT));
        return known.stream()
                .filter(candidate -> distance.applyAsLong(candidate) <= allowed)
                .min(Comparator.comparingLong(distance).thenComparing(Comparator.naturalOrder()))
                .orElse(null);
    }

    /** Returns a sentence, with a leading space, that offers the nearest name or else lists the known ones. */
    public static String hint(String name, Collection<String> known) {
        String nearest = nearest(name, known);
        if (nearest != null) {
            return " Did you mean '" + nearest + "'?";
        }
        if (known.isEmpty()) {
            return "";
        }
        return known.stream()
                .sorted()
                .limit(MOST_LISTED)
                .collect(Collectors.joining(", ", " Known: ", known.size() > MOST_LISTED ? " and more." : "."));
    }

    /** Builds the error for an unknown name from what is wrong and what to do about it. */
    public static UnknownNameException unknown(String problem, String name, Collection<String> known, String fix) {
        return new UnknownNameException(problem + hint(name, known) + " " + fix, name, nearest(name, known));
    }
}
