package io.github.gdsspring.faults;

import io.github.gdsspring.GdsGraphs;
import io.github.gdsspring.batch.BatchReport;
import io.github.gdsspring.batch.BatchWork;
import io.github.gdsspring.batch.ComponentBatches;
import io.github.gdsspring.batch.WorkItems;
import io.github.gdsspring.error.AnalyticsCancelledException;
import io.github.gdsspring.error.AnalyticsRejectedException;
import io.github.gdsspring.projection.Projection;
import java.util.concurrent.atomic.AtomicInteger;

/** The jobs of {@link BatchMemoryTest}, which run in a small heap. */
final class BatchClient {

    private static final WorkItems ITEMS = WorkItems.of("Item");
    private static final BatchWork READ = BatchWork.cypher("RETURN item.number AS number");

    private BatchClient() {}

    public static void main(String[] arguments) {
        GdsGraphs graphs = Child.connect(arguments).withoutSweeper().build();
        try {
            if (arguments[1].equals("single")) {
                System.out.println(graphs.runBatches(
                        "single",
                        ComponentBatches.of(Projection.nodes("Item"), ITEMS).waive("OF"),
                        READ));
            } else {
                stopAndRerun(graphs);
            }
        } catch (AnalyticsRejectedException refusal) {
            System.out.println(refusal.getMessage());
        } finally {
            System.exit(0);
        }
    }

    /** The notes are not projected, so the search has to reach them. */
    private static void stopAndRerun(GdsGraphs graphs) {
        var batches = ComponentBatches.of(
                        Projection.nodes("Item"), ITEMS.identifiedBy("id").orderBy("number"))
                .parallelism(1);
        AtomicInteger begun = new AtomicInteger();
        try {
            graphs.runBatches("stopped", batches, batch -> {
                if (begun.incrementAndGet() > 3) {
                    throw new AnalyticsCancelledException("The job was cancelled.");
                }
            });
        } catch (AnalyticsCancelledException stop) {
            BatchReport report = BatchReport.of(stop).orElseThrow();
            System.out.println(report);
            System.out.println(report.notRun().get(report.notRun().size() - 1));
            System.out.println(graphs.runBatches("rerun", batches.unfinishedIn(report), batch -> {}));
        }
    }
}
