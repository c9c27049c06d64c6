package io.github.gdsspring.pipeline;

import io.github.gdsspring.algorithm.Algorithm;
import io.github.gdsspring.internal.option.Option;
import java.util.List;

record DefaultStep(
        Algorithm.MutatesProperty<?> algorithm,
        String property,
        List<String> contextNodeLabels,
        List<String> contextRelationshipTypes)
        implements Step {

    DefaultStep {
        Option.of("property").accept(property);
    }

    Step madeReproducible() {
        var reproducible = (Algorithm.MutatesProperty<?>) algorithm.reproducible();
        return new DefaultStep(reproducible, property, contextNodeLabels, contextRelationshipTypes);
    }
}
