package io.github.gdsspring.samples.fraud;

import io.github.gdsspring.publish.PublishSummary;
import io.github.gdsspring.samples.support.Options;
import io.github.gdsspring.samples.support.Sample;
import io.github.gdsspring.samples.support.SampleException;
import io.github.gdsspring.samples.support.Stage;
import java.util.List;
import java.util.Optional;

/** Loads transfers, runs the fraud job once and prints its rings. */
final class FraudSample implements Sample {

    private static final int RINGS_SHOWN = 10;

    @Override
    public String name() {
        return "fraud";
    }

    @Override
    public String description() {
        return "finds rings of accounts, and scores every account";
    }

    @Override
    public List<Option> options() {
        return List.of(
                new Option("data", "FILE", "source, target, amount or rating (negative: a complaint), optional time"),
                new Option("labels", "FILE", "account, label (-1 fraudulent, 1 benign), only to evaluate"),
                new Option("window", "90d", "how far back to look (default: everything)"),
                new Option("until", "2024-02-01", "the day before which the window ends (default: now)"),
                new Option("min-amount", "100", "the least transfer that counts (default: 0)"));
    }

    @Override
    public Run prepare(Options options) {
        Window window = Window.of(options.bind(FraudProperties.class));
        Optional<Ledger> ledger = options.data(Ledger::read, PlantedRings::generate);
        Optional<Labels> labels = options.path("labels").map(Labels::read);
        if ((window.since() != null || window.until() != null)
                && !ledger.map(Ledger::hasTimes).orElse(true)) {
            throw new SampleException(options.text("data").orElseThrow()
                    + " has no times. Add a column named time, or leave out --window and --until.");
        }
        return stage -> {
            ledger.ifPresent(data -> stage.printLoaded(data.entries().size(), data.load(stage.importer())));
            FraudJob.Report report = stage.require(stage.bean(FraudJob.class).run());
            print(stage, report.rings(), report.stored());
            labels.ifPresent(known -> known.evaluate(stage, report.rings(), window));
        };
    }

    private static void print(Stage stage, List<Ring> rings, PublishSummary stored) {
        stage.printStored(stored);
        if (stored.shape().count() == 0) {
            stage.print("No account has dealings in the window. Load some with --data, or move its end with --until.");
            return;
        }
        stage.print("%nRings among %d accounts: %d", stored.shape().count(), rings.size());
        if (!rings.isEmpty()) {
            stage.print("%4s  %8s  %-12s  %s", "Risk", "Accounts", "Hub", "Reason");
        }
        rings.stream()
                .limit(RINGS_SHOWN)
                .forEach(ring -> stage.print(
                        "%.2f  %8d  %-12s  %s", ring.risk(), ring.members().size(), ring.hub(), ring.reason()));
        if (rings.size() > RINGS_SHOWN) {
            stage.print("and %d more", rings.size() - RINGS_SHOWN);
        }
    }
}
