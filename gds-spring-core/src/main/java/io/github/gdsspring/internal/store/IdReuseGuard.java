package io.github.gdsspring.internal.store;

import io.github.gdsspring.internal.server.Database;
import io.github.gdsspring.internal.server.HeldTransaction;
import io.github.gdsspring.internal.server.Transactions;
import java.time.Duration;

/**
 * The store's part of a lease. Neo4j gives the id of a deleted node to a new one within seconds, and a graph knows its
 * nodes only by id. While an older transaction is open no id is reused, so this one is never replaced.
 */
public final class IdReuseGuard extends HeldTransaction {

    public IdReuseGuard(Database database, Transactions.Owner owner, Duration leaseTimeout) {
        super(database, owner.metadata(Transactions.Kind.GUARD, leaseTimeout));
    }
}
