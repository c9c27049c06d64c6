package io.github.gdsspring.test;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.fraud.FraudApplication;
import com.example.fraud.FraudDetectionTest;
import org.junit.jupiter.api.Disabled;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.context.TestConfiguration;
import org.springframework.boot.testcontainers.service.connection.ServiceConnection;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Import;
import org.springframework.test.context.ContextConfiguration;
import org.testcontainers.containers.BindMode;
import org.testcontainers.junit.jupiter.Container;
import org.testcontainers.junit.jupiter.Testcontainers;
import org.testcontainers.neo4j.Neo4jContainer;

/** Runs the user's test through Boot's real {@code @ServiceConnection}, with all but Docker itself. */
@Testcontainers
@ContextConfiguration(classes = FraudApplication.class)
class ServiceConnectionTest extends FraudDetectionTest {

    @Container
    @ServiceConnection
    static StandInContainer neo4j = new StandInContainer();

    @Test
    void connectsToTheContainer() {
        assertThat(neo4j.addressesGiven()).isPositive();
    }

    @Test
    void refusesAReusedContainerWithoutConnecting() {
        assertThat(Scenarios.run(Reused.class).get("any").orElseThrow())
                .rootCause()
                .hasMessageContaining("Remove withReuse(true)");
        assertThat(Reused.CONTAINER.addressesGiven()).isZero();
    }

    @Test
    void refusesMountedDataWithoutConnecting() {
        assertThat(Scenarios.run(Mounted.class).get("any").orElseThrow())
                .rootCause()
                .hasMessageContaining("Remove the mount");
        assertThat(Mounted.CONTAINER.addressesGiven()).isZero();
    }

    @Test
    void refusesAContainerThatHoldsDataAndLeavesItThere() {
        assertThat(Scenarios.run(Filled.class).get("any").orElseThrow())
                .rootCause()
                .hasMessageContaining("already holds some");
        assertThat(StandInContainer.run("MATCH (n:Precious) RETURN n")).hasSize(1);
    }

    @Disabled(Scenarios.MEANT_TO_FAIL)
    static class Filled extends FraudSlice {

        @ServiceConnection
        static final StandInContainer CONTAINER = new StandInContainer("CREATE (:Precious)");

        @Test
        void any() {}
    }

    @Import(Reused.AsABean.class)
    @Disabled(Scenarios.MEANT_TO_FAIL)
    static class Reused extends FraudSlice {

        static final StandInContainer CONTAINER = new StandInContainer();

        @Test
        void any() {}

        @TestConfiguration(proxyBeanMethods = false)
        static class AsABean {

            @Bean
            @ServiceConnection
            Neo4jContainer neo4j() {
                return CONTAINER.withReuse(true);
            }
        }
    }

    @Disabled(Scenarios.MEANT_TO_FAIL)
    static class Mounted extends FraudSlice {

        @ServiceConnection
        static final StandInContainer CONTAINER = new StandInContainer();

        static {
            CONTAINER.withFileSystemBind("target/kept", "/data", BindMode.READ_WRITE);
        }

        @Test
        void any() {}
    }
}
