package io.github.gdsspring.samples.recommend;

import io.github.gdsspring.samples.recommend.Purchases.Purchase;
import io.github.gdsspring.samples.support.SampleException;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Judges recommendations made before a cutoff by the products that customers first bought from then on. */
final class Trial {

    static final int LIST_SIZE = 10;

    private final Map<String, Set<String>> owned = new HashMap<>();
    private final Map<String, Set<String>> boughtLater = new HashMap<>();
    private final Map<String, Integer> buyers = new HashMap<>();
    private final List<String> byPopularity;

    Trial(Purchases purchases, OffsetDateTime cutoff) {
        for (Purchase purchase : purchases.firsts()) {
            boolean known = purchase.at().isBefore(cutoff);
            (known ? owned : boughtLater)
                    .computeIfAbsent(purchase.customer(), customer -> new HashSet<>())
                    .add(purchase.product());
            if (known) {
                buyers.merge(purchase.product(), 1, Integer::sum);
            }
        }
        boughtLater.keySet().retainAll(owned.keySet());
        if (boughtLater.isEmpty()) {
            throw new SampleException(
                    "No customer bought both before %s and something new from then on. Choose a --cutoff within the data."
                            .formatted(cutoff.toLocalDate()));
        }
        this.byPopularity = buyers.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue()
                        .reversed()
                        .thenComparing(Map.Entry.comparingByKey()))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The baseline: the products with most buyers, less those that the customer owns. */
    List<String> popular(String customer) {
        Set<String> own = owned.getOrDefault(customer, Set.of());
        return byPopularity.stream()
                .filter(product -> !own.contains(product))
                .limit(LIST_SIZE)
                .toList();
    }

    /** Returns a method's line of figures. A list that is short counts as misses. */
    String judge(String method, Function<String, List<String>> recommender) {
        Set<String> shown = new HashSet<>();
        long hits = 0;
        for (var truth : boughtLater.entrySet()) {
            List<String> products = recommender.apply(truth.getKey());
            shown.addAll(products);
            hits += products.stream().filter(truth.getValue()::contains).count();
        }
        return String.format(
                Locale.ROOT,
                "%s precision@10=%.4f coverage=%.2f",
                method,
                (double) hits / LIST_SIZE / boughtLater.size(),
                (double) shown.size() / buyers.size());
    }
}
