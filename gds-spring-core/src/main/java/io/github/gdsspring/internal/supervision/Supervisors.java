package io.github.gdsspring.internal.supervision;

import io.github.gdsspring.operations.Progress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The supervisors of one thread, acting as one. */
final class Supervisors implements Supervisor {

    private static final ThreadLocal<List<Supervisor>> BOUND = ThreadLocal.withInitial(CopyOnWriteArrayList::new);

    private final List<Supervisor> members;

    private Supervisors(List<Supervisor> members) {
        this.members = members;
    }

    static Binding bind(Supervisor supervisor) {
        List<Supervisor> bound = BOUND.get();
        bound.add(supervisor);
        return () -> bound.remove(supervisor);
    }

    static Supervisor current() {
        return new Supervisors(List.copyOf(BOUND.get()));
    }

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
