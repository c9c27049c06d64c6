package io.github.gdsspring.autoconfigure.job;

import io.github.gdsspring.job.JobFinishedEvent;
import io.github.gdsspring.job.JobStatus;
import io.github.gdsspring.testserver.TestServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import net.javacrumbs.shedlock.core.LockAssert;
import net.javacrumbs.shedlock.spring.annotation.EnableSchedulerLock;
import net.javacrumbs.shedlock.spring.annotation.SchedulerLock;
import org.springframework.context.event.EventListener;

/** Locked methods that run whatever a test gives them. */
@EnableSchedulerLock(defaultLockAtMostFor = "10h")
class Tasks {

    private final List<JobStatus> events = new CopyOnWriteArrayList<>();

    @SchedulerLock(name = "nightly")
    public <T> Optional<T> nightly(Callable<T> work) throws Exception {
        LockAssert.assertLocked();
        return Optional.of(work.call());
    }

    @SchedulerLock(name = "hourly", lockAtLeastFor = "30m")
    public String hourly() {
        return "ran";
    }

    @EventListener
    public void finished(JobFinishedEvent event) {
        events.add(event.job().status());
    }

    public List<JobStatus> events() {
        return events;
    }

    /** Returns how long the lock is still held, by the server's clock. */
    static Duration heldFor(String name) {
        return Duration.ofMillis(TestServer.shared()
                .run(
                        "MATCH (n:shedlock {name: $name}) RETURN datetime(n.lock_until).epochMillis - datetime.realtime().epochMillis",
                        Map.of("name", name))
                .get(0)
                .get(0)
                .asLong());
    }
}
