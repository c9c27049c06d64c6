package io.github.gdsspring.projection;

import io.github.gdsspring.error.InvalidOptionException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

final class Lists {

    private Lists() {}

    static <T> List<T> plus(List<T> list, T element) {
        return Stream.concat(list.stream(), Stream.of(element)).toList();
    }

    /** Copies the list, refusing two elements of one name, since GDS would silently keep one of them. */
    static <T> List<T> distinctlyNamed(List<T> list, Function<T, String> name, String what) {
        Set<String> seen = new HashSet<>();
        for (T element : list) {
            if (!seen.add(name.apply(element))) {
                throw new InvalidOptionException(
                        "The %s '%s' is projected twice. Remove one, or rename it with as(...)."
                                .formatted(what, name.apply(element)));
            }
        }
        return List.copyOf(list);
    }
}
