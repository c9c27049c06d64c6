package io.github.gdsspring.job;

import io.github.gdsspring.internal.supervision.Opened;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;

/** The graphs and models that a job has opened. It may hand them on, as its result or in a field, but not lose them. */
final class Leftovers {

    private static final Log log = LogFactory.getLog(Leftovers.class);

    private final List<Opened> all = new CopyOnWriteArrayList<>();

    void add(Opened opened) {
        all.removeIf(each -> !each.isOpen());
        all.add(opened);
    }

    /** Closes what nobody can use any more. */
    void close(String job, boolean wasStopped) {
        if (wasStopped) {
            all.stream()
                    .filter(Opened::stopsWithSupervisor)
                    .filter(Opened::isOpen)
                    .forEach(Opened::close);
        }
        all.removeIf(each -> !each.isOpen());
        if (!all.isEmpty()) {
            // Only the collector can tell a lost handle from one that was handed on, and it may not run for hours.
            System.gc();
        }
        for (Opened each : all) {
            if (each.isForgotten()) {
                log.warn("The job '%s' left the %s open, so it is being dropped. Use try-with-resources."
                        .formatted(job, each));
                each.close();
            }
        }
        all.clear();
    }
}
