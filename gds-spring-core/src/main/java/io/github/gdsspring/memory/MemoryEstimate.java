package io.github.gdsspring.memory;

/**
 * The most heap that some work is expected to take on the server.
 *
 * @param graphBytes for the graph, with the results that it keeps
 * @param algorithmBytes for the algorithm while it runs
 */
public record MemoryEstimate(long graphBytes, long algorithmBytes) {

    /** Returns the figure that is held against the budget. */
    public long totalBytes() {
        return graphBytes + algorithmBytes;
    }
}
