package io.github.gdsspring.internal.publish;

import io.github.gdsspring.error.PublishRefusedException;
import io.github.gdsspring.internal.store.Store;
import io.github.gdsspring.internal.store.result.Holders;
import io.github.gdsspring.internal.store.result.ResultName;
import io.github.gdsspring.internal.store.result.ResultRecord;
import io.github.gdsspring.internal.store.result.ResultRecords;
import io.github.gdsspring.publish.StoredResult;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/** Decides from their records whether some names are results on the nodes of a scope, and what the records must add. */
record Ownership(Store store, ReplaceScope scope) {

    /** Returns what each record has to cover before the first write, or throws if the scope has somebody's data. */
    List<Claim> check(List<ResultRecord> read) {
        List<ResultRecord> records = read;
        while (true) {
            List<Claim> claims = records.stream().map(this::claim).toList();
            if (claims.stream().allMatch(Claim::metNothing)) {
                return claims;
            }
            // What was met may be the work of a first run that began after the records were read.
            List<ResultRecord> newer = new ResultRecords(store.calls())
                    .read(claims.stream().map(Claim::name).toList());
            if (covered(newer).equals(covered(records))) {
                requireNoneRefused(claims, records);
                return claims;
            }
            records = newer;
        }
    }

    private Claim claim(ResultRecord record) {
        ResultName name = record.name();
        Holders holders = new Holders(store, name);
        Set<String> covered = record.labels();
        if (name.kind() == StoredResult.Kind.COMMUNITY_NODES) {
            boolean isForeign = covered.isEmpty() && holders.anyOf(name.name());
            return new Claim(name, Set.of(name.name()), Set.of(), isForeign ? Set.of(name.name()) : Set.of());
        }
        Set<String> wanted = new TreeSet<>(scope.namedLabels());
        wanted.removeAll(covered);
        if (scope.isUncertain()
                || (wanted.isEmpty() && scope.isWithinNamedLabels())
                || record.scopes().contains(scope.digest())) {
            return new Claim(name, Set.of(), Set.of(), Set.of());
        }
        // A record covers a whole label only if no node of it has a value from elsewhere, in this scope or out of it.
        Set<String> clean = holders.cleanOf(wanted, covered);
        if (clean.equals(wanted) && scope.isWithinNamedLabels()) {
            return new Claim(name, clean, Set.of(), Set.of());
        }
        Holders.Uncovered rest = holders.survey(
                scope.nodes(), Stream.concat(covered.stream(), clean.stream()).collect(Collectors.toSet()));
        if (!rest.holding().isEmpty()) {
            return new Claim(name, Set.of(), Set.of(), holders.narrowestLabels(rest.holding(), wanted));
        }
        Set<String> more = holders.narrowestLabels(rest.labelSets(), wanted);
        clean.addAll(holders.cleanOf(more, covered));
        return new Claim(name, clean, clean.containsAll(more) ? Set.of() : Set.of(scope.digest()), Set.of());
    }

    private static List<Set<String>> covered(List<ResultRecord> records) {
        return records.stream()
                .flatMap(record -> Stream.of(record.labels(), record.scopes()))
                .toList();
    }

    /** The setting is named only where it would help, since it adopts each name once. */
    private static void requireNoneRefused(List<Claim> claims, List<ResultRecord> records) {
        List<Claim> refused =
                claims.stream().filter(claim -> !claim.refusedOn().isEmpty()).toList();
        if (!refused.isEmpty()) {
            String setting = IntStream.range(0, claims.size())
                            .anyMatch(i -> records.get(i).isAdopted() && refused.contains(claims.get(i)))
                    ? ""
                    : " Or set analytics.gds.results.adopt=%s to adopt on all labels."
                            .formatted(join(refused, claim -> claim.name().name(), ","));
            throw new PublishRefusedException(
                    "%s, and no record says that a job stored them. Nothing was written. If they are your own data, store the result under another name. If they are an earlier result, adopt it once: %s.%s"
                            .formatted(
                                    StringUtils.capitalize(join(refused, Claim::finding, ", ")),
                                    join(refused, Claim::adoption, " and "),
                                    setting));
        }
    }

    private static String join(List<Claim> claims, Function<Claim, String> text, String separator) {
        return claims.stream().map(text).collect(Collectors.joining(separator));
    }

    /**
     * What a run needs its record to cover.
     *
     * @param scopes the run's scope, if a label of it cannot be covered whole
     * @param refusedOn the labels on which the scope has values that no record covers
     */
    record Claim(ResultName name, Set<String> labels, Set<String> scopes, Set<String> refusedOn) {

        private boolean metNothing() {
            return scopes.isEmpty() && refusedOn.isEmpty();
        }

        private String finding() {
            String labels = refusedOn.stream()
                    .map(label -> label.isEmpty() ? "unlabelled" : label)
                    .collect(Collectors.joining(" and "));
            return name.kind() == StoredResult.Kind.COMMUNITY_NODES
                    ? "there are %s nodes already".formatted(labels)
                    : "some %s nodes already have %s".formatted(labels, name);
        }

        private String adoption() {
            Stream<String> labels = name.kind() == StoredResult.Kind.COMMUNITY_NODES ? Stream.of() : refusedOn.stream();
            return Stream.concat(Stream.of(name.name()), labels)
                    .collect(Collectors.joining("\", \"", "graphs.results().adopt(\"", "\")"));
        }
    }
}
