package io.github.gdsspring.samples.fraud;

import io.github.gdsspring.GdsGraphs;
import java.util.List;
import org.springframework.data.neo4j.core.Neo4jClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** Reads accounts, and the results that the job has stored on them. */
@Repository
@Transactional(readOnly = true)
public class Accounts {

    private final Neo4jClient client;
    private final GdsGraphs graphs;

    Accounts(Neo4jClient client, GdsGraphs graphs) {
        this.client = client;
        this.graphs = graphs;
    }

    /** Returns the accounts with the highest scores, highest first. */
    public List<Suspect> mostSuspect(int limit) {
        return fetch(Suspect.class, client.query("""
                        MATCH (account:Account) WHERE account.fraudScore > 0
                        RETURN account ORDER BY account.fraudScore DESC, account.accountNumber LIMIT $limit""").bind(limit).to("limit"));
    }

    /** Returns the transfers and complaints within a community, summed for each pair of accounts. */
    public List<Dealing> dealingsWithin(long communityId) {
        return fetch(Dealing.class, client.query("""
                        MATCH (a:Account {communityId: $id})-[r:TRANSFER|COMPLAINED_ABOUT]->(b:Account {communityId: $id})
                        RETURN a.accountNumber AS source, b.accountNumber AS target,
                               r:COMPLAINED_ABOUT AS complaint, toFloat(sum(r.amount)) AS amount
                        ORDER BY source, target, complaint""").bind(communityId).to("id"));
    }

    List<Dealing> dealings(Window window) {
        return fetch(
                Dealing.class,
                client.query("""
                        MATCH (a:Account)-[r:TRANSFER|COMPLAINED_ABOUT]->(b:Account)
                        WHERE a <> b AND (r:COMPLAINED_ABOUT OR r.amount >= $minAmount)
                          AND ($since IS NULL OR r.timestamp >= $since) AND ($until IS NULL OR r.timestamp < $until)
                        RETURN a.accountNumber AS source, b.accountNumber AS target,
                               r:COMPLAINED_ABOUT AS complaint, toFloat(sum(r.amount)) AS amount
                        ORDER BY source, target, complaint""")
                        .bind(window.minAmount())
                        .to("minAmount")
                        .bind(window.since())
                        .to("since")
                        .bind(window.until())
                        .to("until"));
    }

    private <T extends Record> List<T> fetch(Class<T> type, Neo4jClient.RunnableSpec query) {
        return List.copyOf(query.fetchAs(type).mappedBy(graphs.mapper(type)).all());
    }

    /** An account with its stored results. */
    public record Suspect(String accountNumber, long communityId, double fraudScore) {}
}
