package io.github.gdsspring.link;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.gdsspring.ServerTest;
import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.InvalidValuesException;
import io.github.gdsspring.error.NodeNotFoundException;
import io.github.gdsspring.error.UnknownNameException;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkScoresTest extends ServerTest {

    private static NodePair pair(String one, String other) {
        return new NodePair(NodeRef.of("Account", "accountNumber", one), NodeRef.of("Account", "accountNumber", other));
    }

    private double[] scores(LinkMeasure measure, NodePair... pairs) {
        return graphs.scoreLinks(measure, List.of(pairs)).stream()
                .mapToDouble(LinkScore::score)
                .toArray();
    }

    @Override
    protected String[] fixture() {
        return new String[] {
            ACCOUNTS,
            "MATCH (a {accountNumber: 'a'}), (d {accountNumber: 'd'}), (g {accountNumber: 'g'}) SET a.team = 1, d.team = 1 CREATE (a)-[:KNOWS]->(g)<-[:KNOWS]-(d)"
        };
    }

    @Test
    void allSixFollowTheirDefinitions() {
        NodePair[] pairs = {pair("a", "d"), pair("b", "e"), pair("a", "d")};
        double adamicAdar = 1 / Math.log(3) + 1 / Math.log(2);
        assertThat(scores(LinkMeasure.adamicAdar(), pairs))
                .containsExactly(new double[] {adamicAdar, 0, adamicAdar}, within(1e-12));
        assertThat(scores(LinkMeasure.resourceAllocation(), pairs))
                .containsExactly(new double[] {5 / 6.0, 0, 5 / 6.0}, within(1e-12));
        assertThat(scores(LinkMeasure.commonNeighbors(), pairs)).containsExactly(2, 0, 2);
        assertThat(scores(LinkMeasure.preferentialAttachment(), pairs)).containsExactly(12, 4, 12);
        assertThat(scores(LinkMeasure.totalNeighbors(), pairs)).containsExactly(5, 4, 5);
        assertThat(scores(LinkMeasure.sameCommunity("team"), pairs)).containsExactly(1, 0, 1);
        assertThat(scores(LinkMeasure.adamicAdar())).isEmpty();
    }

    @Test
    void typeAndDirectionNarrowTheNeighbours() {
        var transfers = LinkMeasure.commonNeighbors().relationshipType("TRANSFER");
        NodePair pair = pair("a", "d");
        assertThat(graphs.scoreLinks(transfers, List.of(pair)))
                .containsExactly(new LinkScore(pair.node1(), pair.node2(), 1));
        assertThat(scores(transfers.direction(LinkMeasure.Direction.INCOMING), pair))
                .containsExactly(1);
        assertThat(scores(transfers.direction(LinkMeasure.Direction.OUTGOING), pair))
                .containsExactly(0);
    }

    @Test
    void whatWouldScoreNonsenseIsRefused() {
        NodePair pair = pair("a", "d");
        assertThatThrownBy(() -> scores(LinkMeasure.adamicAdar().relationshipType("TRANSFERS"), pair))
                .isInstanceOf(UnknownNameException.class)
                .hasMessageContaining("Did you mean 'TRANSFER'");
        assertThatThrownBy(() -> scores(LinkMeasure.sameCommunity("neverStoredTeam"), pair))
                .isInstanceOf(UnknownNameException.class);
        assertThatThrownBy(() -> scores(LinkMeasure.adamicAdar(), pair("a", "z")))
                .isInstanceOf(NodeNotFoundException.class);
        assertThatThrownBy(
                        () -> scores(LinkMeasure.resourceAllocation().direction(LinkMeasure.Direction.OUTGOING), pair))
                .isInstanceOf(InvalidValuesException.class);
    }
}
