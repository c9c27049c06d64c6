package io.github.gdsspring.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.data.neo4j.test.autoconfigure.AutoConfigureDataNeo4j;
import org.springframework.boot.test.autoconfigure.OverrideAutoConfiguration;
import org.springframework.boot.test.context.filter.annotation.TypeExcludeFilters;
import org.springframework.context.annotation.ComponentScan.Filter;
import org.springframework.core.annotation.AliasFor;
import org.springframework.test.context.BootstrapWith;
import org.springframework.test.context.junit.jupiter.SpringExtension;

/**
 * A test slice with {@code GdsGraphs}, {@code GdsJobs} and Spring Data Neo4j, on a real server that the whole run shares.
 *
 * <pre>
 * &#64;GdsTest
 * &#64;Import(FraudDetection.class)
 * &#64;CypherFixture("transfers.cypher")
 * class FraudDetectionTest { ... }
 * </pre>
 *
 * <p>Each test starts on an empty database with its {@linkplain CypherFixture fixtures}, and fails if it leaves a graph
 * behind. Algorithms are reproducible and schedules do not fire. A test is not transactional, since a projection sees
 * only committed data.
 *
 * <p>The server is an embedded one, or a {@code Neo4jContainer} with {@code @ServiceConnection}. Every {@code Driver}
 * bean is pointed at it, so the server that the application is configured for is never contacted.
 *
 * @see GdsAssertions
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Documented
@Inherited
@BootstrapWith(SliceBootstrapper.class)
@ExtendWith({SpringExtension.class, GdsTestExtension.class})
@ResourceLock("io.github.gdsspring.test.server")
@OverrideAutoConfiguration(enabled = false)
@TypeExcludeFilters(SliceFilter.class)
@AutoConfigureDataNeo4j
@ImportAutoConfiguration
public @interface GdsTest {

    /** Properties to add to the environment, each as {@code key=value}. */
    String[] properties() default {};

    /** Whether scanned components are left out, as by default, unless {@link #includeFilters()} names them. */
    boolean useDefaultFilters() default true;

    /** Scanned components to keep, such as the job under test. */
    Filter[] includeFilters() default {};

    /** Scanned components to leave out. */
    Filter[] excludeFilters() default {};

    /** Auto-configurations of the slice to leave out. */
    @AliasFor(annotation = ImportAutoConfiguration.class, attribute = "exclude")
    Class<?>[] excludeAutoConfiguration() default {};
}
