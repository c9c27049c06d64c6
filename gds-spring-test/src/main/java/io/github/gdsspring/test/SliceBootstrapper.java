package io.github.gdsspring.test;

import java.util.stream.Stream;
import org.springframework.boot.test.autoconfigure.TestSliceTestContextBootstrapper;

/** Puts the slice's defaults before the test's own properties, which therefore win. */
final class SliceBootstrapper extends TestSliceTestContextBootstrapper<GdsTest> {

    @Override
    protected String[] getProperties(Class<?> testClass) {
        String[] own = super.getProperties(testClass);
        return Stream.concat(
                        Stream.of("analytics.gds.reproducible=true"), own == null ? Stream.empty() : Stream.of(own))
                .toArray(String[]::new);
    }
}
