CREATE CONSTRAINT FOR (a:Account) REQUIRE a.owner IS UNIQUE;

// Two triangles, and one small payment between them.
UNWIND [['ann', 'bob', 900], ['bob', 'cy', 900], ['cy', 'ann', 900],
        ['dee', 'eve', 900], ['eve', 'fay', 900], ['fay', 'dee', 900],
        ['cy', 'dee', 5]] AS transfer
MERGE (payer:Account {owner: transfer[0]})
MERGE (payee:Account {owner: transfer[1]})
CREATE (payer)-[:TRANSFER {amount: transfer[2]}]->(payee);
