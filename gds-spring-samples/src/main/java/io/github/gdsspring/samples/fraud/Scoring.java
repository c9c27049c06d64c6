package io.github.gdsspring.samples.fraud;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.github.gdsspring.algorithm.NodeRef;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Turns the algorithms' results into rings and scores.
 *
 * <p>An account's own risk grows with those who complain about it, each weighed by their PageRank, so that throwaway
 * accounts cannot smear it. Payments do not offset complaints, since a cheat can buy a good record. Being in a ring
 * adds to the risk, but counts only half.
 */
final class Scoring {

    private static final double GUILT_BY_ASSOCIATION = 0.5;

    private final Map<String, Member> members;
    private final List<Dealing> dealings;
    private final SortedSet<String> active = new TreeSet<>();
    private final Map<String, Double> standing;
    private final List<Ring> rings;

    record Member(NodeRef account, String accountNumber, long communityId) {}

    record Score(String accountNumber, double score) {}

    /** Only a ring's hub has the ring's risk and reason. */
    record Verdict(
            NodeRef account,
            long communityId,
            double fraudScore,
            @Nullable Double ringRisk,
            @Nullable String ringReason) {}

    Scoring(List<Member> members, List<Score> standing, List<Score> brokerage, List<Dealing> dealings) {
        this.members = members.stream().collect(toMap(Member::accountNumber, member -> member));
        // An account that was opened after the projection waits for the next run.
        this.dealings = dealings.stream()
                .filter(dealing ->
                        this.members.containsKey(dealing.source()) && this.members.containsKey(dealing.target()))
                .toList();
        this.dealings.forEach(dealing -> active.addAll(List.of(dealing.source(), dealing.target())));
        this.standing = byAccount(standing);
        this.rings = findRings(byAccount(brokerage));
    }

    List<Ring> rings() {
        return rings;
    }

    /** Returns a verdict for each account that has dealings in the window. */
    List<Verdict> verdicts() {
        Map<String, Double> ringRisk = new HashMap<>();
        rings.forEach(ring -> ring.members().forEach(member -> ringRisk.put(member, ring.risk())));
        Map<String, Ring> byHub = rings.stream().collect(toMap(Ring::hub, ring -> ring));
        Map<String, Double> blame = new HashMap<>();
        dealings.stream()
                .filter(Dealing::complaint)
                .forEach(complaint -> blame.merge(complaint.target(), voice(complaint.source()), Double::sum));
        double doubt = Community.BENEFIT_OF_DOUBT
                * active.stream().mapToDouble(this::voice).average().orElse(0);
        return active.stream()
                .map(number -> {
                    double against = blame.getOrDefault(number, 0.0);
                    double own = against / (against + doubt);
                    double shared = GUILT_BY_ASSOCIATION * ringRisk.getOrDefault(number, 0.0);
                    Member member = member(number);
                    Ring led = byHub.get(number);
                    return new Verdict(
                            member.account(),
                            member.communityId(),
                            own + (1 - own) * shared,
                            led == null ? null : led.risk(),
                            led == null ? null : led.reason());
                })
                .toList();
    }

    private List<Ring> findRings(Map<String, Double> brokerage) {
        Map<Long, Community> byId = new HashMap<>();
        Map<String, Community> byMember = new HashMap<>();
        for (String number : active) {
            Community community = byId.computeIfAbsent(member(number).communityId(), id -> new Community());
            community.add(number);
            byMember.put(number, community);
        }
        for (Dealing dealing : dealings) {
            Community target = requireNonNull(byMember.get(dealing.target()));
            if (isInside(dealing)) {
                target.addInside(dealing);
            } else {
                target.addIncoming(dealing);
                requireNonNull(byMember.get(dealing.source())).addOutgoing(dealing);
            }
        }
        return byId.values().stream()
                .flatMap(community -> community.ring(brokerage).stream())
                .sorted(Comparator.comparingDouble(Ring::risk).reversed().thenComparing(Ring::hub))
                .toList();
    }

    private boolean isInside(Dealing dealing) {
        return member(dealing.source()).communityId()
                == member(dealing.target()).communityId();
    }

    private Member member(String number) {
        return requireNonNull(members.get(number));
    }

    private double voice(String number) {
        return standing.getOrDefault(number, 0.0);
    }

    private static Map<String, Double> byAccount(List<Score> scores) {
        return scores.stream().collect(toMap(Score::accountNumber, Score::score));
    }
}
