package io.github.gdsspring.memory;

import java.time.Duration;
import org.springframework.lang.CheckReturnValue;
import org.springframework.util.Assert;
import org.springframework.util.unit.DataSize;

/**
 * The limits that the memory guard holds jobs to. A job is one projected graph and all that runs on it.
 *
 * @param maxEstimatedBytes the budget of one job
 * @param maxHeapShare the share of the server's heap that all jobs of all instances may hold together
 * @param maxOpenGraphs how many graphs this instance may have open; keep it under a quarter of the connection pool
 * @param admissionWait how long a job that fits alone waits for room
 */
@CheckReturnValue
public record MemoryBudget(long maxEstimatedBytes, double maxHeapShare, int maxOpenGraphs, Duration admissionWait) {

    public MemoryBudget {
        Assert.isTrue(maxEstimatedBytes > 0, "max-estimated-bytes must be positive");
        Assert.isTrue(maxHeapShare > 0 && maxHeapShare <= 1, "max-heap-share must be above 0 and at most 1");
        Assert.isTrue(maxOpenGraphs > 0, "max-open-graphs must be positive");
        Assert.isTrue(!admissionWait.isNegative(), "admission-wait must not be negative");
    }

    /** Returns 2 GiB a job, half of the heap in all, 16 open graphs and a wait of one minute. */
    public static MemoryBudget defaults() {
        return new MemoryBudget(DataSize.ofGigabytes(2).toBytes(), 0.5, 16, Duration.ofMinutes(1));
    }

    public MemoryBudget withMaxEstimatedBytes(long bytes) {
        return new MemoryBudget(bytes, maxHeapShare, maxOpenGraphs, admissionWait);
    }

    public MemoryBudget withMaxHeapShare(double share) {
        return new MemoryBudget(maxEstimatedBytes, share, maxOpenGraphs, admissionWait);
    }

    public MemoryBudget withMaxOpenGraphs(int graphs) {
        return new MemoryBudget(maxEstimatedBytes, maxHeapShare, graphs, admissionWait);
    }

    public MemoryBudget withAdmissionWait(Duration wait) {
        return new MemoryBudget(maxEstimatedBytes, maxHeapShare, maxOpenGraphs, wait);
    }
}
