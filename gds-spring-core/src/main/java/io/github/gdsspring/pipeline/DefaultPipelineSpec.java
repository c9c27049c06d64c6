package io.github.gdsspring.pipeline;

import java.util.List;
import java.util.Map;

record DefaultPipelineSpec(
        Kind kind,
        List<Step> steps,
        List<Feature> features,
        List<Candidate> candidates,
        Map<String, Object> split,
        Map<String, Object> tuning,
        Map<String, Object> options,
        boolean reproducible)
        implements PipelineSpec {

    static final String LABELS = "nodeLabels";
    static final String TYPES = "relationshipTypes";
}
