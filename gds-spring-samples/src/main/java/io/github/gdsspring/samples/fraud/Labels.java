package io.github.gdsspring.samples.fraud;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.github.gdsspring.samples.support.SampleException;
import io.github.gdsspring.samples.support.Stage;
import io.github.gdsspring.samples.support.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Accounts that are known to be fraudulent. They judge the job's results, and the job never sees them. */
record Labels(Set<String> fraudulent) {

    private static final int TOP = 100;

    static Labels read(Path file) {
        Set<String> fraudulent = Table.read(file, "account|accountNumber", "label")
                .map(row -> Map.entry(row.text("account|accountNumber"), isFraud(row)))
                .stream()
                .filter(Map.Entry::getValue)
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet());
        if (fraudulent.isEmpty()) {
            throw new SampleException(file + " labels no account as fraudulent. Give those the label -1 or fraud.");
        }
        return new Labels(fraudulent);
    }

    // 0 is refused, since a file of 0 and 1 usually means the opposite by 1.
    private static boolean isFraud(Table.Row row) {
        return switch (row.text("label").toLowerCase(Locale.ROOT)) {
            case "-1", "-1.0", "fraud", "fraudulent" -> true;
            case "1", "+1", "1.0", "benign" -> false;
            default ->
                throw row.error(
                        "label '%s' is unknown. Write -1 or fraud, and 1 or benign.".formatted(row.text("label")));
        };
    }

    void evaluate(Stage stage, List<Ring> rings, Window window) {
        Accounts accounts = stage.bean(Accounts.class);
        List<String> inRings =
                rings.stream().flatMap(ring -> ring.members().stream()).toList();
        List<String> byScore = accounts.mostSuspect(TOP).stream()
                .map(Accounts.Suspect::accountNumber)
                .toList();
        long caught = hits(inRings);
        stage.print(
                "%nRing precision %.2f (%d of %d members are labelled), recall %.2f (of %d labelled accounts)",
                (double) caught / Math.max(1, inRings.size()),
                caught,
                inRings.size(),
                (double) caught / fraudulent.size(),
                fraudulent.size());
        stage.print(
                "Labelled accounts in the top %d: %d by fraudScore, %d by a plain count of complaints",
                TOP, hits(byScore), hitsByComplaints(accounts.dealings(window)));
        stage.print("Labels that were derived from complaints, as Bitcoin OTC's appear to be, flatter these figures.");
    }

    /** The baseline. Accounts that tie for the last places share them, so that no arbitrary order decides. */
    private long hitsByComplaints(List<Dealing> dealings) {
        TreeMap<Long, List<String>> byCount = new TreeMap<>();
        dealings.stream()
                .filter(Dealing::complaint)
                .collect(groupingBy(Dealing::target, counting()))
                .forEach((account, count) ->
                        byCount.computeIfAbsent(count, key -> new ArrayList<>()).add(account));
        double hits = 0;
        int places = TOP;
        for (List<String> tied : byCount.descendingMap().values()) {
            int taken = Math.min(places, tied.size());
            hits += (double) hits(tied) * taken / tied.size();
            places -= taken;
        }
        return Math.round(hits);
    }

    private long hits(List<String> accounts) {
        return accounts.stream().filter(fraudulent::contains).count();
    }
}
