package io.github.gdsspring.samples.fraud;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;

/** The evidence about one community, and whether it makes a ring. */
final class Community {

    /** Evidence is weighed against this many ordinary dealings, so that one complaint condemns nobody. */
    static final double BENEFIT_OF_DOUBT = 5;

    private static final int LEAST_RING_SIZE = 3;
    private static final double SUSPECT_COMPLAINT_SHARE = 0.5;
    private static final double SUSPECT_CIRCULATION = 0.8;

    private final SortedSet<String> members = new TreeSet<>();
    private final Map<String, Double> sentInside = new HashMap<>();
    private final Map<String, Double> receivedInside = new HashMap<>();
    private double moved;
    private int complaintsFromOutside;
    private int dealingsFromOutside;

    void add(String member) {
        members.add(member);
    }

    void addInside(Dealing dealing) {
        if (!dealing.complaint()) {
            moved += dealing.amount();
            sentInside.merge(dealing.source(), dealing.amount(), Double::sum);
            receivedInside.merge(dealing.target(), dealing.amount(), Double::sum);
        }
    }

    void addIncoming(Dealing dealing) {
        addOutgoing(dealing);
        dealingsFromOutside++;
        complaintsFromOutside += dealing.complaint() ? 1 : 0;
    }

    void addOutgoing(Dealing dealing) {
        moved += dealing.complaint() ? 0 : dealing.amount();
    }

    /** A ring is a group that outsiders mostly complain about, or whose money mostly goes round within it. */
    Optional<Ring> ring(Map<String, Double> brokerage) {
        if (members.size() < LEAST_RING_SIZE) {
            return Optional.empty();
        }
        String hub = members.stream()
                .max(Comparator.comparing(member -> brokerage.getOrDefault(member, 0.0)))
                .orElseThrow();
        double complaintShare = complaintsFromOutside / (dealingsFromOutside + BENEFIT_OF_DOUBT);
        if (complaintShare >= SUSPECT_COMPLAINT_SHARE) {
            String reason = "%d of %d dealings from outside are complaints"
                    .formatted(complaintsFromOutside, dealingsFromOutside);
            return Optional.of(new Ring(List.copyOf(members), hub, complaintShare, reason));
        }
        double circulation = circulation();
        if (circulation >= SUSPECT_CIRCULATION) {
            String reason = "%d%% of its money goes round inside".formatted(Math.round(100 * circulation));
            // Friends pass money round too, so this never outranks complaints.
            return Optional.of(new Ring(List.copyOf(members), hub, circulation * SUSPECT_COMPLAINT_SHARE, reason));
        }
        return Optional.empty();
    }

    /** Returns the share of its money that a member both gets from members and passes on to members. */
    private double circulation() {
        double passedOn = members.stream()
                .mapToDouble(m -> Math.min(sentInside.getOrDefault(m, 0.0), receivedInside.getOrDefault(m, 0.0)))
                .sum();
        return moved == 0 ? 0 : passedOn / moved;
    }
}
