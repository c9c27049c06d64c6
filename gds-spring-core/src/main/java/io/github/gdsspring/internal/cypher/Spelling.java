package io.github.gdsspring.internal.cypher;

import io.github.gdsspring.error.UnknownNameException;
import io.github.gdsspring.internal.text.Messages;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the name that a misspelt one probably meant. */
public final class Spelling {

    private static final int MOST_LISTED = 12;

    /** Nobody types a longer name, and comparing two takes the product of their lengths. */
    private static final int LONGEST_COMPARED = 200;

    private Spelling() {}

    public static @Nullable String nearest(String name, Collection<String> known) {
        return nearest(name, known, Math.max(2, name.length() / 3));
    }

    /** Returns the known name that differs least, and by no more than this many letters. */
    public static @Nullable String nearest(String name, Collection<String> known, int allowed) {
        if (name.length() > LONGEST_COMPARED) {
            return null;
        }
        String lower = name.toLowerCase(Locale.ROOT);
        ToLongFunction<String> distance =
                candidate -> LevenshteinDistance.getDefaultInstance().apply(lower, candidate.toLowerCase(Locale.ROOT));
        return known.stream()
                .filter(candidate -> Math.abs(candidate.length() - name.length()) <= allowed)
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
        // The keys of the library's own records would crowd out the application's.
        List<String> listed = known.stream()
                .filter(each -> !each.matches("gds[A-Z].*"))
                .sorted()
                .toList();
        if (listed.isEmpty()) {
            return "";
        }
        return listed.stream()
                .limit(MOST_LISTED)
                .map(Messages::start)
                .collect(Collectors.joining(", ", " Known: ", listed.size() > MOST_LISTED ? " and more." : "."));
    }

    /** Builds the error for an unknown name from what is wrong and what to do about it. */
    public static UnknownNameException unknown(String problem, String name, Collection<String> known, String fix) {
        return new UnknownNameException(problem + hint(name, known) + " " + fix, name, nearest(name, known));
    }
}
