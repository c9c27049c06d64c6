package io.github.gdsspring.internal.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatRuntimeException;
import static org.junit.jupiter.params.provider.Arguments.arguments;
import static org.neo4j.driver.Values.value;

import io.github.gdsspring.algorithm.NodeRef;
import io.github.gdsspring.result.Columns;
import io.github.gdsspring.result.Yield;
import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Values;
import org.springframework.core.ResolvableType;
import org.springframework.data.neo4j.core.convert.Neo4jConversions;

class ConversionsTest {

    private static final String SEVEN = "00000000-0000-0000-0000-000000000007";

    private final Conversions conversions = new Conversions(new Neo4jConversions());

    record Spread(double max, double min) {}

    record Summary(
            @Yield("nodeCount") long nodes,
            boolean converged,
            String name,
            List<Double> levels,
            Spread spread,
            @Nullable Long rounds) {}

    static List<Arguments> readable() {
        return List.of(
                arguments(7L, int.class, 7),
                arguments(7L, double.class, 7.0),
                arguments(0.5, float.class, 0.5f),
                arguments("0.5", float.class, 0.5f),
                arguments(0.25, BigDecimal.class, new BigDecimal("0.25")),
                arguments("1.10", BigDecimal.class, new BigDecimal("1.10")),
                arguments(List.of(0.5, 2.0), float[].class, new float[] {0.5f, 2}),
                arguments(List.of(1L, 2L), double[].class, new double[] {1, 2}),
                arguments(SEVEN, UUID.class, new UUID(0, 7)),
                arguments("FRIDAY", DayOfWeek.class, DayOfWeek.FRIDAY),
                arguments(ZonedDateTime.parse("1970-01-01T01:00:05+01:00"), Instant.class, Instant.ofEpochSecond(5)),
                arguments("4:abc:7", NodeRef.class, NodeRef.ofElementId("4:abc:7")));
    }

    @ParameterizedTest
    @MethodSource("readable")
    void readsWhatGdsYieldsAndWhatSpringDataStores(Object sent, Class<?> type, Object expected) {
        assertThat(read(sent, ResolvableType.forClass(type))).isEqualTo(expected);
    }

    static List<Arguments> unreadable() {
        return List.of(
                arguments(0.5, long.class),
                arguments(1L << 31, int.class),
                arguments(7L, String.class),
                arguments("7", long.class),
                arguments("CAKEDAY", DayOfWeek.class));
    }

    @ParameterizedTest
    @MethodSource("unreadable")
    void refusesWhatTheTypeCannotHold(Object sent, Class<?> type) {
        assertThatRuntimeException().isThrownBy(() -> read(sent, ResolvableType.forClass(type)));
    }

    @Test
    void convertsEachElementAndRefusesANullOne() {
        ResolvableType integers = ResolvableType.forClassWithGenerics(Set.class, Integer.class);

        assertThat(List.<Object>copyOf((Set<?>) read(List.of(3L, 1L, 3L), integers)))
                .containsExactly(3, 1);
        assertThatRuntimeException()
                .isThrownBy(() -> read(Arrays.asList(1L, null), integers))
                .withMessageContaining("has a null");
    }

    @Test
    void readsASummaryByNameAndTakesWhatIsMissingAsZero() {
        assertThat(conversions.summary(
                        Summary.class,
                        Map.of(
                                "nodeCount",
                                value(3),
                                "spread",
                                value(Map.of("max", 2.5)),
                                "rounds",
                                value(4),
                                "other",
                                value(1))))
                .isEqualTo(new Summary(3, false, "", List.of(), new Spread(2.5, 0), 4L));
        assertThat(conversions.summary(Summary.class, Map.of()))
                .isEqualTo(new Summary(0, false, "", List.of(), new Spread(0, 0), null));
    }

    @Test
    void columnsLeaveOutNulls() {
        assertThat(conversions
                        .summary(Columns.class, Map.of("count", value(3), "none", Values.NULL))
                        .values())
                .isEqualTo(Map.of("count", 3L));
    }

    @Test
    void writesWhatTheDriverWouldRefuseOrDistort() {
        assertThat(conversions.write(0.85f)).isEqualTo(value(0.85));
        assertThat(conversions.write(new BigDecimal("1.25"))).isEqualTo(value(1.25));
        assertThat(conversions.write(new UUID(0, 7))).isEqualTo(value(SEVEN));
        assertThat(conversions.write(DayOfWeek.FRIDAY)).isEqualTo(value("FRIDAY"));
        assertThat(conversions.write(new float[] {0.1f}).asList()).containsExactly(0.1);
    }

    private Object read(Object sent, ResolvableType type) {
        return conversions.reader(type).apply(value(sent));
    }
}
