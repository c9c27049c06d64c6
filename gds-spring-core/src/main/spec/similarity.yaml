family: Similarity

enums:
  SimilarityMetric:
    doc: How Node Similarity compares two sets of neighbours.
    values:
      JACCARD: {doc: The shared neighbours as a share of all neighbours of either.}
      OVERLAP: {doc: The shared neighbours as a share of the smaller set.}
      COSINE: {doc: The cosine between the two vectors of weights.}
  KnnMetric:
    doc: How kNN compares two values of a property.
    values:
      COSINE: {doc: "By the angle between lists of floats, which is their default."}
      EUCLIDEAN: {doc: By the distance between lists of floats.}
      PEARSON: {doc: By the correlation of lists of floats.}
      JACCARD: {doc: "By the shared elements of lists of integers as a share of all, which is their default."}
      OVERLAP: {doc: By the shared elements of lists of integers as a share of the shorter.}
  KnnSampler:
    doc: How kNN picks the neighbours that it starts from.
    values:
      UNIFORM: {text: uniform, doc: At random from all nodes.}
      RANDOM_WALK: {text: randomWalk, doc: By walking the graph from each node.}

groups:
  neighbourSets:
    similarityMetric: {type: SimilarityMetric, default: JACCARD, doc: how neighbours are compared}
    similarityCutoff: {type: double, range: ">= 0, <= 1", default: just above 0, doc: the similarity below which a pair is left out}
    degreeCutoff: {type: int, range: ">= 1", default: 1, doc: the degree below which a node is not compared}
    upperDegreeCutoff: {type: int, range: ">= 1", doc: the degree above which a node is not compared}
    topK: {type: int, range: ">= 1", default: 10, doc: the number of most similar nodes kept for each node}
    bottomK: {type: int, range: ">= 1", doc: "the number of least similar nodes kept for each node, in place of the most similar"}
    topN: {type: int, range: ">= 0", default: "0, for no limit", doc: the number of most similar pairs kept in all}
    bottomN: {type: int, range: ">= 0", default: "0, for no limit", doc: the number of least similar pairs kept in all}
    useComponents: {type: nodeProperty | boolean, holds: INTEGERS, default: false, doc: "whether only nodes of one component are compared, or the node property that holds the components"}
  nearestNeighbours:
    nodeProperties: {type: nodeProperties | propertyMetrics, doc: "the node properties to compare, whose similarities are averaged"}
    topK: {type: int, range: ">= 1", default: 10, doc: the number of neighbours found for each node}
    similarityCutoff: {type: double, range: ">= 0, <= 1", default: 0, doc: the similarity below which a pair is left out}
    sampleRate: {type: double, range: "> 0, <= 1", default: 0.5, doc: "the share of candidates compared in an iteration, trading speed for accuracy"}
    deltaThreshold: {type: double, range: ">= 0, <= 1", default: 0.001, doc: the share of neighbours changing below which it stops}
    maxIterations: {type: int, range: ">= 1", default: 100, doc: the most iterations to run}
    randomJoins: {type: int, range: ">= 0", default: 10, doc: the number of random candidates tried for each node in an iteration}
    perturbationRate: {type: double, range: ">= 0, <= 1", default: 0, doc: the chance that an equally similar candidate replaces a neighbour}
    initialSampler: {type: KnnSampler, default: UNIFORM, doc: how the first neighbours are picked}
  filtered:
    sourceNodeFilter: {type: text | nodes, doc: "the label of the nodes that get neighbours, or those nodes"}
    targetNodeFilter: {type: text | nodes, doc: "the label of the nodes that may be neighbours, or those nodes"}

columns:
  node1: {type: node, doc: the node}
  node2: {type: node, doc: a node that is similar to it}
  similarity: {type: double, doc: "how similar they are, from 0 to 1"}
  nodesCompared: {type: long, doc: the number of nodes that were compared}
  similarityPairs: {type: long, doc: the number of pairs in the result}
  similarityDistribution: {type: distribution, doc: how the similarities are spread}
  nodePairsConsidered: {type: long, doc: the number of comparisons}

shared:
  SimilarityRows:
    doc: The row of algorithms that pair similar nodes.
    row: {node1: [SOURCE], node2: [TARGET], similarity: [SCORE, RESULT]}
  NodeSimilaritySummaries:
    doc: The summaries of Node Similarity, filtered or not.
    summary: [nodesCompared, similarityPairs, similarityDistribution]
    lacks: [mutate.similarityPairs, write.similarityPairs]
  KnnSummaries:
    doc: The summaries of kNN, filtered or not.
    summary: [nodesCompared, similarityPairs, similarityDistribution, nodePairsConsidered, ranIterations, didConverge]
    lacks: [mutate.similarityPairs, write.similarityPairs]

algorithms:
  nodeSimilarity:
    doc: Node Similarity pairs nodes that point to the same neighbours.
    modes: [stream, stats, mutate, write]
    stores: relationships
    traits: [TOP_K_PER_NODE, MUTATES_UNDER_LABELS, COMPARES_NEIGHBOURS]
    groups: [weighted, neighbourSets]
    shares: [SimilarityRows, NodeSimilaritySummaries]

  filteredNodeSimilarity:
    procedure: gds.nodeSimilarity.filtered
    doc: Filtered Node Similarity pairs chosen sources with chosen targets that point to the same neighbours.
    modes: [stream, stats, mutate, write]
    stores: relationships
    traits: [TOP_K_PER_NODE, MUTATES_UNDER_LABELS, COMPARES_NEIGHBOURS]
    groups: [filtered, weighted, neighbourSets]
    shares: [SimilarityRows, NodeSimilaritySummaries]

  knn:
    doc: K-nearest neighbours pairs each node with those whose properties are most like its own, by an approximate search.
    modes: [stream, stats, mutate, write]
    stores: relationships
    traits: [TOP_K_PER_NODE, MUTATES_UNDER_LABELS, COMPARES_VECTORS]
    required: [nodeProperties]
    groups: [nearestNeighbours, randomOnOneThread]
    shares: [SimilarityRows, KnnSummaries]

  filteredKnn:
    procedure: gds.knn.filtered
    doc: Filtered k-nearest neighbours pairs chosen sources with the chosen targets whose properties are most like their own.
    modes: [stream, stats, mutate, write]
    stores: relationships
    traits: [TOP_K_PER_NODE, MUTATES_UNDER_LABELS, COMPARES_VECTORS]
    required: [nodeProperties]
    groups: [filtered, nearestNeighbours, randomOnOneThread]
    options:
      seedTargetNodes: {type: boolean, default: false, doc: "whether each source starts with targets as neighbours, so that it ends with topK of them"}
    shares: [SimilarityRows, KnnSummaries]
