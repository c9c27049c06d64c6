package io.github.gdsspring.internal.supervision;

import io.github.gdsspring.operations.Progress;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The supervisors of one thread, acting as one. */
record Supervisors(List<Supervisor> members) implements Supervisor {

    static final ThreadLocal<List<Supervisor>> BOUND = ThreadLocal.withInitial(CopyOnWriteArrayList::new);

    @Override
    public void checkRunning() {
        members.forEach(Supervisor::checkRunning);
    }

    @Override
    public void checkMayWrite() {
        members.forEach(Supervisor::checkMayWrite);
    }

    /** The innermost job counts. */
    @Override
    public @Nullable String jobName() {
        return members.stream()
                .map(Supervisor::jobName)
                .filter(Objects::nonNull)
                .reduce((outer, inner) -> inner)
                .orElse(null);
    }

    @Override
    public void onProgress(Progress progress) {
        members.forEach(member -> member.onProgress(progress));
    }

    @Override
    public void onOpened(Opened opened) {
        members.forEach(member -> member.onOpened(opened));
    }

    @Override
    public boolean isAwaitedByRequests() {
        return members.stream().anyMatch(Supervisor::isAwaitedByRequests);
    }
}
