package io.github.gdsspring.publish;

import java.util.List;

/**
 * What storing {@link CommunityNodes} did. The lists hold the communities' {@code id}s, from the lowest level up, and
 * include what an interrupted run had done.
 *
 * @param created the communities that are new
 * @param changed those that have gained or lost a member
 * @param ended those whose node was deleted
 * @param relationships the counts of the relationships from members and to parents, and the shape of the communities
 */
public record CommunityNodesSummary(
        List<Long> created, List<Long> changed, List<Long> ended, PublishSummary relationships) {

    /** Tells whether the stored communities are as they were. */
    public boolean changedNothing() {
        return created.isEmpty() && changed.isEmpty() && ended.isEmpty() && relationships.changedNothing();
    }
}
