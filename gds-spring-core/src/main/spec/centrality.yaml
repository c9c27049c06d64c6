family: Centrality

enums:
  Partitioning:
    doc: How nodes are dealt out to threads.
    values:
      AUTO: {doc: As the server sees fit.}
      RANGE: {doc: The same number of nodes for each.}
      DEGREE: {doc: The same number of relationships for each.}

groups:
  rank:
    maxIterations: {type: int, range: ">= 1", default: 20, doc: the most iterations to run}
    tolerance: {type: double, range: ">= 0", default: 1e-7, doc: the change in scores below which they count as settled}
    scaler: {type: Scaler, default: NONE, doc: how the final scores are scaled}
  damped:
    dampingFactor: {type: double, range: ">= 0, < 1", default: 0.85, doc: the chance of following a relationship instead of jumping}
    sourceNodes: {type: nodes | weightedNodes, doc: "the nodes that jumps lead to, which makes the scores personal to them"}

columns:
  score: {type: double, doc: how central the node is}
  spread: {type: double, doc: how many more nodes are reached by adding this one to the seeds}
  resultingComponents: {type: map, nullable: true, doc: "the count and the least and greatest size of the parts that its removal leaves"}
  from: {type: node, doc: the node at one end}
  to: {type: node, doc: the node at the other end}
  remainingSizes: {type: longs, nullable: true, doc: the sizes of the two parts that its removal leaves}
  centralityDistribution: {type: distribution, doc: how the scores are spread}
  articulationPointCount: {type: long, doc: the number of articulation points}
  totalSpread: {type: double, doc: the number of nodes that the seeds are expected to reach}

shared:
  ScoreRows:
    doc: The row of algorithms that give each node a score.
    row: {nodeId: [SOURCE], score: [SCORE, RESULT]}
  CentralitySummaries:
    doc: The summaries of algorithms that score nodes in one pass.
    summary: [centralityDistribution]
  RankSummaries:
    doc: The summaries of algorithms that refine scores until they settle.
    summary: [ranIterations, didConverge, centralityDistribution]

algorithms:
  pageRank:
    doc: PageRank scores a node by the scores of the nodes that point to it.
    modes: [stream, stats, mutate, write]
    calendarOnly: [weightedNodes]
    stores: property
    traits: [ROW_PER_NODE]
    groups: [weighted, damped, rank]
    shares: [ScoreRows, RankSummaries]

  articleRank:
    doc: ArticleRank is PageRank with less influence for nodes that have few relationships.
    modes: [stream, stats, mutate, write]
    calendarOnly: [weightedNodes]
    stores: property
    traits: [ROW_PER_NODE]
    groups: [weighted, damped, rank]
    shares: [ScoreRows, RankSummaries]

  eigenvector:
    doc: Eigenvector centrality scores a node by the sum of the scores that point to it, with no random jumps.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, MAY_GIVE_NAN]
    groups: [weighted, rank]
    options:
      sourceNodes: {type: nodes, doc: the nodes that the scores are personal to}
    shares: [ScoreRows, RankSummaries]

  degree:
    doc: Degree centrality counts a node's relationships, or sums their weights.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE]
    groups: [weighted]
    options:
      orientation: {type: orientation, default: NATURAL, doc: "which relationships count: those that leave a node, those that reach it (REVERSE) or both"}
    shares: [ScoreRows, CentralitySummaries]

  betweenness:
    doc: Betweenness centrality scores a node by the shortest paths that pass through it.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, WEIGHTS_ARE_COSTS]
    groups: [weighted]
    options:
      samplingSize: {type: long, range: ">= 0", default: all nodes, doc: "the number of nodes to start paths from, trading exactness for speed"}
      samplingSeed: {type: seed, doc: the seed for choosing the sample}
    shares: [ScoreRows, CentralitySummaries]

  closeness:
    doc: Closeness centrality scores a node by the inverse of its mean distance to the nodes it is connected with.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE]
    options:
      useWassermanFaust: {type: boolean, default: false, doc: whether scores are discounted for nodes in small components}
    shares: [ScoreRows, CentralitySummaries]

  harmonic:
    procedure: gds.closeness.harmonic
    doc: Harmonic centrality scores a node by the mean of its inverse distances, which suits graphs in several parts.
    tier: alpha
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, MAY_GIVE_NAN]
    shares: [ScoreRows, CentralitySummaries]

  hits:
    doc: HITS scores each node twice, as a hub that points to authorities and as an authority that hubs point to. Mutate and write store both scores, each under its own name followed by the name that you give.
    tier: alpha
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, NEEDS_DIRECTED, SUFFIXES_PROPERTIES, MAY_GIVE_NAN, WRITTEN_FROM_STREAM]
    options:
      hitsIterations: {type: int, range: ">= 1", default: 20, doc: the number of iterations}
      hubProperty: {type: text, default: hub, doc: the name of the hub score}
      authProperty: {type: text, default: auth, doc: the name of the authority score}
      partitioning: {type: Partitioning, default: AUTO, doc: how nodes are dealt out to threads}
    shares: [PregelRows, PregelSummaries]

  celf:
    procedure: gds.influenceMaximization.celf
    doc: CELF picks the seed nodes from which something that spreads by chance reaches the most others.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, STORES_OTHER_VALUES]
    required: [seedSetSize]
    groups: [random]
    options:
      seedSetSize: {type: int, range: ">= 1", doc: the number of nodes to pick}
      propagationProbability: {type: double, range: ">= 0.01, <= 1", default: 0.1, doc: the chance of spreading along a relationship}
      monteCarloSimulations: {type: int, range: ">= 1", default: 100, doc: the number of simulated spreads}
    row: {nodeId: [SOURCE], spread: [SCORE, RESULT]}
    summary: [totalSpread, nodeCount]
    lacks: [preProcessingMillis, postProcessingMillis]

  articulationPoints:
    doc: Articulation points are the nodes whose removal splits their component.
    modes: [stream, stats, mutate, write]
    calendarOnly: [resultingComponents]
    stores: property
    traits: [ROW_PER_NODE, NEEDS_UNDIRECTED, STORES_OTHER_VALUES, NEEDS_A_RELATIONSHIP]
    standIn: gds.kcore
    row: {nodeId: [SOURCE], resultingComponents: []}
    summary: [articulationPointCount]
    lacks: [preProcessingMillis, postProcessingMillis]

  bridges:
    doc: Bridges are the relationships whose removal splits their component.
    modes: [stream]
    calendarOnly: [remainingSizes]
    traits: [NEEDS_UNDIRECTED, NEEDS_A_RELATIONSHIP]
    row: {from: [SOURCE], to: [TARGET], remainingSizes: []}
