package io.github.gdsspring.internal.load;

import io.github.gdsspring.internal.engine.EngineGraph;
import io.github.gdsspring.internal.engine.MemoryHold;
import io.github.gdsspring.internal.graph.LoadedGraph;
import io.github.gdsspring.internal.graph.OpenGraph;
import io.github.gdsspring.internal.server.Calls;
import io.github.gdsspring.internal.server.ServerErrors;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.dao.DataAccessException;

/** The one way in which every graph is loaded: plan, reserve, load, verify. */
public final class GraphLoader {

    private static final Log log = LogFactory.getLog(GraphLoader.class);

    private GraphLoader() {}

    /** Loads the graph, or closes it. After a failure GDS may have created it all the same. */
    public static LoadedGraph load(OpenGraph open, Load.Planner planner) {
        LoadedGraph graph = null;
        try {
            open.lease().beginOnWriter();
            graph = loadUntilSound(open, planner);
            open.closeWhenUnreachable(graph);
            return graph;
        } finally {
            if (graph == null) {
                open.close();
            }
        }
    }

    private static LoadedGraph loadUntilSound(OpenGraph open, Load.Planner first) {
        Load.Planner planner = first;
        int outdated = 0;
        while (true) {
            try {
                Load<?> load = planner.plan(open);
                Load.Verdict verdict = attempt(open.engineGraph(), load);
                if (verdict instanceof Load.Keep sound) {
                    return sound.graph();
                }
                planner = ((Load.LoadAgain) verdict).planner();
            } catch (DataAccessException failure) {
                if (!ServerErrors.isOutdated(failure) || ++outdated > Calls.REREADS) {
                    throw failure;
                }
                log.info("A write has outdated what a query was reading, so it runs again");
            }
        }
    }

    /** A load that throws may have made its graph, so its memory stays held until the drop: here, or when the graph is closed. */
    private static <R> Load.Verdict attempt(EngineGraph graph, Load<R> load) {
        MemoryHold hold = graph.memory().hold(load.price(), load.describe(graph));
        try {
            R loaded = load.load(hold);
            Load.Verdict verdict = load.verify(loaded, hold);
            if (verdict instanceof Load.Keep sound) {
                graph.memory().keep(sound.bytes());
            } else {
                graph.drop();
            }
            hold.close();
            return verdict;
        } catch (DataAccessException failure) {
            if (ServerErrors.isOutdated(failure)) {
                graph.drop();
                hold.close();
            }
            throw failure;
        }
    }
}
