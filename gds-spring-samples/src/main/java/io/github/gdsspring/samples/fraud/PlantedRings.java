package io.github.gdsspring.samples.fraud;

import io.github.gdsspring.samples.fraud.Ledger.Entry;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** A month of generated payments, with three rings that cheat customers and one that only moves money in a circle. */
final class PlantedRings {

    private static final int CUSTOMERS = 400;

    private final Random random = new Random(1);
    private final OffsetDateTime today =
            LocalDate.now(ZoneOffset.UTC).atStartOfDay().atOffset(ZoneOffset.UTC);
    private final List<Entry> entries = new ArrayList<>();

    private PlantedRings() {}

    static Ledger generate() {
        PlantedRings data = new PlantedRings();
        for (int i = 0; i < 6 * CUSTOMERS; i++) {
            // Honest customers draw the odd complaint too.
            data.add(data.customer(), data.customer(), i % 50 == 0 ? -50 : 50);
        }
        data.plant("A", 8, 5);
        data.plant("B", 6, 4);
        data.plant("C", 4, 5);
        data.plant("D", 5, 0);
        return new Ledger(data.entries);
    }

    private void plant(String ring, int size, int victimsPerMember) {
        for (int i = 0; i < size; i++) {
            String member = "RING-" + ring + (i + 1);
            add(member, "RING-" + ring + ((i + 1) % size + 1), 2_000);
            add(member, "RING-" + ring + ((i + 2) % size + 1), 2_000);
            add(customer(), member, 50);
            for (int victim = 0; victim < victimsPerMember; victim++) {
                add(customer(), member, -50);
            }
        }
    }

    private String customer() {
        return "ACC-" + (1_000 + random.nextInt(CUSTOMERS));
    }

    private void add(String source, String target, int typicalAmount) {
        double amount = Math.rint(typicalAmount * (0.8 + 0.4 * random.nextDouble()));
        entries.add(new Entry(source, target, amount, today.minusMinutes(1L + random.nextInt(30 * 24 * 60))));
    }
}
