package io.github.gdsspring.operations;

import io.micrometer.observation.Observation;

/** One call: a projection, an algorithm in one mode, or the publishing of computed values. */
public final class GdsObservationContext extends Observation.Context {

    private final String procedure;
    private final String mode;
    private final String graphName;
    private volatile Outcome outcome = Outcome.UNKNOWN;

    public GdsObservationContext(String procedure, String mode, String graphName) {
        this.procedure = procedure;
        this.mode = mode;
        this.graphName = graphName;
    }

    /** Returns the procedure without its mode, such as {@code gds.pageRank}. */
    public String getProcedure() {
        return procedure;
    }

    /** Returns the verb, such as {@code project}, {@code stream} or {@code replace}. */
    public String getMode() {
        return mode;
    }

    public String getGraphName() {
        return graphName;
    }

    public Outcome getOutcome() {
        return outcome;
    }

    public void setOutcome(Outcome outcome) {
        this.outcome = outcome;
    }

    /** How a call ended. The exception itself is not recorded, since its message may quote a key or a parameter. */
    public enum Outcome {
        UNKNOWN,
        SUCCESS,
        REJECTED,
        CANCELLED,
        TIMEOUT,
        ERROR
    }
}
