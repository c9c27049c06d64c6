package io.github.gdsspring.samples.batching;

import io.github.gdsspring.samples.support.Table;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** The sample's input: who committed each event and when, and the entities, such as cards or devices, that it used. */
record Events(List<Event> events, List<Use> uses) {

    private static final int GENERATED_EVENTS = 5_000;
    private static final int GENERATED_GROUPS = 500;

    static Events read(Path folder) {
        Map<String, Event> known = new HashMap<>();
        List<Event> events = Table.read(folder.resolve("events.csv"), "event", "user", "timestamp")
                .map(row -> {
                    Event event = new Event(row.text("event"), row.text("user"), row.time("timestamp"));
                    if (!known.computeIfAbsent(event.id(), id -> event).equals(event)) {
                        throw row.error("event '%s' is listed above with another user or timestamp. Keep one row."
                                .formatted(event.id()));
                    }
                    return event;
                });
        List<Use> uses = Table.read(folder.resolve("with.csv"), "event", "entity")
                .map(row -> {
                    Use use = new Use(row.text("event"), row.text("entity"));
                    if (!known.containsKey(use.event())) {
                        throw row.error("event '%s' is not in events.csv. Add it there or remove the row."
                                .formatted(use.event()));
                    }
                    return use;
                });
        return new Events(events, uses);
    }

    /** Groups of a few users who draw on the same few entities, with one event a minute. */
    static Events generate() {
        Random random = new Random(42);
        OffsetDateTime start = OffsetDateTime.of(2025, 1, 1, 0, 0, 0, 0, ZoneOffset.UTC);
        List<Event> events = new ArrayList<>();
        List<Use> uses = new ArrayList<>();
        for (int i = 0; i < GENERATED_EVENTS; i++) {
            int group = random.nextInt(GENERATED_GROUPS);
            events.add(new Event("e" + i, "u" + group + "-" + random.nextInt(5), start.plusMinutes(i)));
            for (int entities = random.nextInt(3); entities > 0; entities--) {
                uses.add(new Use("e" + i, "x" + group + "-" + random.nextInt(12)));
            }
        }
        return new Events(events, uses);
    }

    record Event(String id, String user, OffsetDateTime timestamp) {}

    record Use(String event, String entity) {}
}
