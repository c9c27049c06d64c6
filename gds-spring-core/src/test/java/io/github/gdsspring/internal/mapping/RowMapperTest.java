package io.github.gdsspring.internal.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.error.RowMappingException;
import io.github.gdsspring.result.StoredNode;
import io.github.gdsspring.result.Yield;
import java.util.List;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.neo4j.driver.Values;
import org.springframework.data.neo4j.core.convert.Neo4jConversions;

class RowMapperTest {

    private static final Conversions CONVERSIONS = new Conversions(new Neo4jConversions());

    record Ranked(String name, double score, @Nullable String owner) {}

    @Test
    void aComponentIsAColumnOrElseComesFromTheRowsNode() {
        record Row(
                double score,
                String name,
                @Yield("nodeId.score") double old,
                NodeRef ref,
                StoredNode whole) {}

        assertThat(ofScores(Row.class).sources())
                .containsExactly(
                        new Source("score", Source.Part.VALUE, ""),
                        new Source("nodeId", Source.Part.PROPERTY, "name"),
                        new Source("nodeId", Source.Part.PROPERTY, "score"),
                        new Source("nodeId", Source.Part.ELEMENT_ID, ""),
                        new Source("nodeId", Source.Part.NODE, ""));
    }

    @Test
    void aRowOfTwoNodesMustSayWhichItMeans() {
        record Unclear(String accountNumber) {}
        record Clear(@Yield("node2.first.name") String name) {}

        assertRefused(() -> ofPairs(Unclear.class), "Unclear.accountNumber", "@Yield(\"node1.accountNumber\")");
        assertThat(ofPairs(Clear.class).sources())
                .containsExactly(new Source("node2", Source.Part.PROPERTY, "first.name"));
    }

    @Test
    void aMisspeltYieldGetsTheNearestColumn() {
        record Misspelt(@Yield("similarty") double score) {}
        record NoNode(@Yield("similarity.name") String name) {}

        assertRefused(() -> ofPairs(Misspelt.class), "no column 'similarty'", "'similarity'");
        assertRefused(() -> ofPairs(NoNode.class), "no column of nodes 'similarity'");
    }

    @Test
    void aRowWithoutANodeHasOnlyItsColumns() {
        assertRefused(
                () -> new RowMapper<>(Ranked.class, List.of("score"), List.of(), List.of(), CONVERSIONS),
                "Ranked.name is none of the columns [score]",
                "no node");
    }

    @Test
    void aNullNeedsNullable() {
        assertThat(map(Ranked.class, "Ann", 2L, null)).isEqualTo(new Ranked("Ann", 2.0, null));
        assertRefused(
                () -> map(Ranked.class, null, 2.0, "Bob"),
                "Ranked.name cannot be null",
                "the property 'name' of node 7",
                "@Nullable");
    }

    @Test
    void aWrongTypeNamesComponentAndSource() {
        assertRefused(
                () -> map(Ranked.class, "Ann", "high", null),
                "Ranked.score has the type double",
                "the column 'score' of node 7");
    }

    @Test
    void aRecordsOwnCheckIsThrownAsItIs() {
        record Positive(double score) {
            Positive {
                if (score <= 0) {
                    throw new IllegalArgumentException("not positive");
                }
            }
        }

        assertThatIllegalArgumentException()
                .isThrownBy(() -> map(Positive.class, -1.0))
                .withMessage("not positive");
    }

    private static <T> RowMapper<T> ofScores(Class<T> type) {
        return new RowMapper<>(type, List.of("nodeId", "score"), List.of("nodeId"), List.of("nodeId"), CONVERSIONS);
    }

    private static <T> RowMapper<T> ofPairs(Class<T> type) {
        List<String> nodes = List.of("node1", "node2");
        return new RowMapper<>(type, List.of("node1", "node2", "similarity"), nodes, nodes, CONVERSIONS);
    }

    private static <T> T map(Class<T> type, Object... values) {
        return ofScores(type).map(Values.values(values), source -> " of node 7");
    }

    private static void assertRefused(ThrowingCallable call, String... parts) {
        assertThatExceptionOfType(RowMappingException.class).isThrownBy(call).withMessageContainingAll(parts);
    }
}
