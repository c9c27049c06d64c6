// What the fraud sample of commit 45ae829 stored for ledger.csv, as FirstReleaseTest dumps it to target/first-release.
// Only the lock's holder and times are replaced, so that it names no host and has expired on any clock.
CREATE CONSTRAINT UNIQUE_shedlock_name FOR (n:shedlock) REQUIRE n.name IS UNIQUE;
CREATE INDEX account_community FOR (n:Account) ON (n.communityId);
CREATE INDEX account_fraud_score FOR (n:Account) ON (n.fraudScore);
CREATE CONSTRAINT account_number FOR (n:Account) REQUIRE n.accountNumber IS UNIQUE;
CREATE INDEX account_ring_risk FOR (n:Account) ON (n.ringRisk);
CREATE
  (`a1`:Account {accountNumber: "a1", communityId: 0, fraudScore: 0.34824412916994146, ringReason: "6 of 6 dealings from outside are complaints", ringRisk: 0.5454545454545454}),
  (`a2`:Account {accountNumber: "a2", communityId: 0, fraudScore: 0.34824412916994146}),
  (`a3`:Account {accountNumber: "a3", communityId: 0, fraudScore: 0.3274151617797559}),
  (`ann`:Account {accountNumber: "ann", communityId: 0, fraudScore: 0.2727272727272727}),
  (`b1`:Account {accountNumber: "b1", communityId: 3, fraudScore: 0.24446902654867256}),
  (`b2`:Account {accountNumber: "b2", communityId: 3, fraudScore: 0.24446902654867256, ringReason: "98% of its money goes round inside", ringRisk: 0.4889380530973451}),
  (`b3`:Account {accountNumber: "b3", communityId: 3, fraudScore: 0.24446902654867256}),
  (`bob`:Account {accountNumber: "bob", communityId: 3, fraudScore: 0.24446902654867256}),
  (`cy`:Account {accountNumber: "cy", communityId: 8, fraudScore: 0.0}),
  (`dee`:Account {accountNumber: "dee", communityId: 8, fraudScore: 0.0}),
  (`eve`:Account {accountNumber: "eve", communityId: 10, fraudScore: 0.0}),
  (`fay`:Account {accountNumber: "fay", communityId: 10, fraudScore: 0.0}),
  (`fraud`:shedlock {lock_until: "2024-04-01T14:24:54.113Z", locked_at: "2024-04-01T14:24:35.507Z", locked_by: "first-release/155c3667-0adc-4285-b405-af75254d4ba4", name: "fraud"}),
  (`cy`)-[:COMPLAINED_ABOUT {amount: 50.0, importKey: "-0x1.9p5 2024-03-11T00:00Z 1", timestamp: datetime("2024-03-11T00:00Z")}]->(`a1`),
  (`cy`)-[:COMPLAINED_ABOUT {amount: 50.0, importKey: "-0x1.9p5 2024-03-15T00:00Z 1", timestamp: datetime("2024-03-15T00:00Z")}]->(`a3`),
  (`dee`)-[:COMPLAINED_ABOUT {amount: 50.0, importKey: "-0x1.9p5 2024-03-12T00:00Z 1", timestamp: datetime("2024-03-12T00:00Z")}]->(`a1`),
  (`eve`)-[:COMPLAINED_ABOUT {amount: 50.0, importKey: "-0x1.9p5 2024-03-13T00:00Z 1", timestamp: datetime("2024-03-13T00:00Z")}]->(`a2`),
  (`eve`)-[:COMPLAINED_ABOUT {amount: 50.0, importKey: "-0x1.9p5 2024-03-16T00:00Z 1", timestamp: datetime("2024-03-16T00:00Z")}]->(`a3`),
  (`fay`)-[:COMPLAINED_ABOUT {amount: 50.0, importKey: "-0x1.9p5 2024-03-14T00:00Z 1", timestamp: datetime("2024-03-14T00:00Z")}]->(`a2`),
  (`a1`)-[:TRANSFER {amount: 2000.0, importKey: "0x1.f4p10 2024-03-01T00:00Z 1", timestamp: datetime("2024-03-01T00:00Z")}]->(`a2`),
  (`a2`)-[:TRANSFER {amount: 1900.0, importKey: "0x1.dbp10 2024-03-02T00:00Z 1", timestamp: datetime("2024-03-02T00:00Z")}]->(`a3`),
  (`a3`)-[:TRANSFER {amount: 2100.0, importKey: "0x1.068p11 2024-03-03T00:00Z 1", timestamp: datetime("2024-03-03T00:00Z")}]->(`a1`),
  (`ann`)-[:TRANSFER {amount: 50.0, importKey: "0x1.9p5 2024-03-07T00:00Z 1", timestamp: datetime("2024-03-07T00:00Z")}]->(`a1`),
  (`b1`)-[:TRANSFER {amount: 3000.0, importKey: "0x1.77p11 2024-03-04T00:00Z 1", timestamp: datetime("2024-03-04T00:00Z")}]->(`b2`),
  (`b2`)-[:TRANSFER {amount: 3100.0, importKey: "0x1.838p11 2024-03-05T00:00Z 1", timestamp: datetime("2024-03-05T00:00Z")}]->(`b3`),
  (`b3`)-[:TRANSFER {amount: 2900.0, importKey: "0x1.6a8p11 2024-03-06T00:00Z 1", timestamp: datetime("2024-03-06T00:00Z")}]->(`b1`),
  (`bob`)-[:TRANSFER {amount: 40.0, importKey: "0x1.4p5 2024-03-08T00:00Z 1", timestamp: datetime("2024-03-08T00:00Z")}]->(`b2`),
  (`cy`)-[:TRANSFER {amount: 700.0, importKey: "0x1.5ep9 2024-03-09T00:00Z 1", timestamp: datetime("2024-03-09T00:00Z")}]->(`dee`),
  (`eve`)-[:TRANSFER {amount: 600.0, importKey: "0x1.2cp9 2024-03-10T00:00Z 1", timestamp: datetime("2024-03-10T00:00Z")}]->(`fay`);
