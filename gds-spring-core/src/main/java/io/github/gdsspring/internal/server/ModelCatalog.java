package io.github.gdsspring.internal.server;

import io.github.gdsspring.internal.cypher.Statement;
import java.util.List;

/** The pipeline and model catalogs of one user, which all databases of the server share. */
public record ModelCatalog(Server server, Scope scope) {

    private static final Statement LIST = Statement.of("""
            CALL gds.model.list() YIELD modelName RETURN modelName AS name
            UNION CALL gds.pipeline.list() YIELD pipelineName RETURN pipelineName AS name""");
    private static final String DROP_PIPELINE =
            "CALL gds.pipeline.drop($name, false) YIELD pipelineName RETURN 1 AS dropped";
    private static final String DROP_MODEL = "CALL gds.model.drop($name, false) YIELD modelName RETURN 1 AS dropped";

    /** Lists the names in both. */
    public List<String> list(Runnable watch) {
        return server.query(scope, LIST, watch).stream()
                .map(row -> row.get(0).asString())
                .toList();
    }

    /** Drops the pipeline and the model of this name, and tells whether there was either. */
    public boolean drop(String name) {
        return drop(DROP_PIPELINE + " UNION ALL " + DROP_MODEL, name);
    }

    public void dropPipeline(String name) {
        drop(DROP_PIPELINE, name);
    }

    private boolean drop(String text, String name) {
        return !server.query(scope, Statement.of(text).with("name", name), () -> {})
                .isEmpty();
    }
}
