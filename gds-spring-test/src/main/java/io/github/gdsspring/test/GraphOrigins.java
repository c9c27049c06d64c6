package io.github.gdsspring.test;

import io.github.gdsspring.operations.GdsObservationContext;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Remembers who projected each graph: a standing graph, which may keep it, or code that must close it. */
final class GraphOrigins implements ObservationHandler<GdsObservationContext> {

    /** One for all contexts, since they share the server's catalog. */
    static final GraphOrigins ALL = new GraphOrigins();

    /** A standing graph projects on a thread of its own. */
    private static final String STANDING_THREAD = "gds-standing-";

    private final Set<String> standing = ConcurrentHashMap.newKeySet();
    private final Map<String, Throwable> places = new ConcurrentHashMap<>();

    private GraphOrigins() {}

    @Override
    public boolean supportsContext(Observation.Context context) {
        return context instanceof GdsObservationContext call && call.getMode().equals("project");
    }

    @Override
    public void onStart(GdsObservationContext call) {
        String name = call.getGraphName();
        if (Thread.currentThread().getName().startsWith(STANDING_THREAD)) {
            standing.add(name);
        } else {
            places.put(name, new Throwable("'" + name + "' was projected here"));
        }
    }

    /** Covers a graph's short-lived helpers too, whose names add a {@code #} and a purpose to its own. */
    boolean isStanding(String name) {
        return standing.contains(name.replaceFirst("#\\w+$", ""));
    }

    Optional<Throwable> placeOf(String name) {
        return Optional.ofNullable(places.get(name));
    }

    void forgetPlaces() {
        places.clear();
    }
}
