package io.github.gdsspring.pipeline;

/**
 * A measure of a classifier, from 0 to 1, where more is better.
 *
 * @param name its name in GDS
 */
public record ClassificationMetric(String name) {

    /** The share of nodes that get the right class. */
    public static final ClassificationMetric ACCURACY = new ClassificationMetric("ACCURACY");

    /** The mean of the classes' F1, weighted by their size. */
    public static final ClassificationMetric F1_WEIGHTED = new ClassificationMetric("F1_WEIGHTED");

    /** The mean of the classes' F1, in which a rare class counts as much as any. */
    public static final ClassificationMetric F1_MACRO = new ClassificationMetric("F1_MACRO");

    /** The share that has this class, of the nodes that are given it. */
    public static ClassificationMetric precision(long classId) {
        return new ClassificationMetric("PRECISION(class=" + classId + ")");
    }

    /** The share that is given this class, of the nodes that have it. */
    public static ClassificationMetric recall(long classId) {
        return new ClassificationMetric("RECALL(class=" + classId + ")");
    }

    /** The harmonic mean of one class's precision and recall. */
    public static ClassificationMetric f1(long classId) {
        return new ClassificationMetric("F1(class=" + classId + ")");
    }
}
