package io.github.gdsspring.publish;

import org.springframework.util.Assert;

/**
 * Communities stored as nodes. <b>The node of a community that has ended is deleted</b>, with all its relationships.
 *
 * <pre>{@code
 * graph.replace(leiden().includeIntermediateCommunities(true), CommunityNodes.of("Community", "IN_COMMUNITY"));
 * }</pre>
 *
 * <p>Each node has an {@code id}, a {@code level}, which is 0 for the smallest communities, and a {@code size}, the number
 * of its members. A community that lasts keeps its node, with whatever the application has added to it.
 *
 * @param label the label of the community nodes
 * @param relationshipType leads from each member to its community of level 0, and from each community to its parent
 */
public record CommunityNodes(String label, String relationshipType) {

    public CommunityNodes {
        Assert.hasText(label, "The label must not be empty");
        Assert.hasText(relationshipType, "The relationship type must not be empty");
    }

    public static CommunityNodes of(String label, String relationshipType) {
        return new CommunityNodes(label, relationshipType);
    }
}
