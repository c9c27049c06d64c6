package io.github.gdsspring.internal.supervision;

import io.github.gdsspring.operations.Progress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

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

    @Override
    public void onProgress(Progress progress) {
        members.forEach(member -> member.onProgress(progress));
    }
}
