CREATE (a:Account {id: 'a'}), (b:Account {id: 'b'}), (c:Account {id: 'c'}),
       (x:Account {id: 'x'}), (y:Account {id: 'y'}), (z:Account {id: 'z'}),
       (a)-[:TRANSFER {amount: 90}]->(b)-[:TRANSFER {amount: 90}]->(c)-[:TRANSFER {amount: 90}]->(a),
       (x)-[:TRANSFER {amount: 70}]->(y)-[:TRANSFER {amount: 70}]->(z)-[:TRANSFER {amount: 70}]->(x),
       (c)-[:TRANSFER {amount: 1}]->(x)
