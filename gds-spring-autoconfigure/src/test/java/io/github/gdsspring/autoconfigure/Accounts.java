package io.github.gdsspring.autoconfigure;

import io.github.gdsspring.projection.Projection;
import io.github.gdsspring.testserver.TestServer;

/** A path of three accounts, a to b to c, in the shared server. */
public final class Accounts {

    public static final Projection TRANSFERS = Projection.nodes("Account").relationships("TRANSFER");

    private Accounts() {}

    public static TestServer create() {
        TestServer server = TestServer.shared();
        server.wipe();
        server.run(
                "CREATE (:Account {key: 'a'})-[:TRANSFER]->(:Account {key: 'b'})-[:TRANSFER]->(:Account {key: 'c'})");
        return server;
    }

    public static long scored() {
        return TestServer.shared()
                .run("MATCH (n:Account) RETURN count(n.score)")
                .get(0)
                .get(0)
                .asLong();
    }
}
