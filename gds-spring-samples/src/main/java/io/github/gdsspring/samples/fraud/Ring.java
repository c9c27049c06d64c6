package io.github.gdsspring.samples.fraud;

import java.util.List;

/**
 * A suspect community.
 *
 * @param members its account numbers
 * @param hub the member that most paths lead through
 * @param risk from 0 to 1
 * @param reason why it is suspect
 */
public record Ring(List<String> members, String hub, double risk, String reason) {}
