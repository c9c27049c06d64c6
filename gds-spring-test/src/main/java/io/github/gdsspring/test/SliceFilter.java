package io.github.gdsspring.test;

import org.springframework.boot.test.context.filter.annotation.StandardAnnotationCustomizableTypeExcludeFilter;

/** Applies the filters of {@link GdsTest} to the application's component scan. */
final class SliceFilter extends StandardAnnotationCustomizableTypeExcludeFilter<GdsTest> {

    SliceFilter(Class<?> testClass) {
        super(testClass);
    }
}
