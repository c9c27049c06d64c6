family: Embeddings and scaling

enums:
  EmbeddingInitializer:
    doc: The random vectors that Node2Vec starts from.
    values:
      NORMALIZED: {doc: Small values around zero that shrink with the dimension.}
      UNIFORM: {doc: Values from -1 to 1.}

groups:
  features:
    featureProperties: {type: nodeProperties, doc: the node properties that go into the embedding}

columns:
  embedding: {type: doubles, doc: the node's vector}
  scaledProperty: {type: doubles, doc: "the scaled values, in the order of their properties"}
  lossPerIteration: {type: doubles, doc: the training loss after each iteration}
  scalerStatistics: {type: map, doc: "the figures that each property was scaled by, such as its min and max"}

shared:
  EmbeddingRows:
    doc: The row of algorithms that give each node a vector.
    row: {nodeId: [SOURCE], embedding: [RESULT, VECTOR]}
  EmbeddingSummaries:
    doc: The summaries of algorithms that give each node a vector without training.
    summary: [nodeCount]
    lacks: [postProcessingMillis]

algorithms:
  fastRP:
    doc: FastRP gives each node a vector by averaging random vectors over its neighbourhood, so that nodes near each other get similar ones.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, PROPAGATES_VECTORS, MAY_GIVE_NAN]
    required: [embeddingDimension]
    groups: [weighted, random, features]
    options:
      embeddingDimension: {type: int, range: ">= 1", doc: the length of each vector}
      iterationWeights: {type: doubles, default: "0, 1, 1", doc: "how much the neighbours at one hop, two hops and so on count"}
      nodeSelfInfluence: {type: double, default: 0, doc: how much a node's own random vector counts}
      normalizationStrength: {type: double, default: 0, doc: the power of its degree that a node's random vector is scaled by}
      propertyRatio: {type: double, range: ">= 0, <= 1", default: 0, doc: the share of the vector that comes from the feature properties}
    shares: [EmbeddingRows, EmbeddingSummaries]

  node2vec:
    doc: Node2Vec learns a vector for each node from the nodes that it meets on random walks.
    className: Node2Vec
    tier: beta
    modes: [stream, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, NEEDS_ONE_TYPE, MAY_GIVE_NAN]
    groups: [weighted, random, walks]
    options:
      embeddingDimension: {type: int, range: ">= 1", default: 128, doc: the length of each vector}
      embeddingInitializer: {type: EmbeddingInitializer, default: NORMALIZED, doc: the vectors to start from}
      iterations: {type: int, range: ">= 1", default: 1, doc: the number of passes over the walks}
      windowSize: {type: int, range: ">= 2", default: 10, doc: the length of the stretch of a walk whose nodes count as related}
      negativeSamplingRate: {type: int, range: ">= 1", default: 5, doc: the number of unrelated nodes drawn for each related one}
      positiveSamplingFactor: {type: double, range: "> 0.00001, <= 1", default: 0.001, doc: "how readily frequent nodes are kept, where less drops more"}
      negativeSamplingExponent: {type: double, range: "> 0.00001, <= 1", default: 0.75, doc: the power of its frequency by which a node is drawn as unrelated}
      initialLearningRate: {type: double, range: "> 0", default: 0.025, doc: the learning rate at the start}
      minLearningRate: {type: double, range: "> 0", default: 0.0001, doc: the learning rate at the end}
    shares: [EmbeddingRows]
    summary: [nodeCount, lossPerIteration]
    lacks: [write.postProcessingMillis]

  hashgnn:
    doc: HashGNN gives each node a vector by hashing its binary features with those of its neighbours. It needs feature properties or generated features.
    className: HashGnn
    tier: beta
    modes: [stream, mutate, write]
    calendarOnly: [write]
    stores: property
    traits: [ROW_PER_NODE]
    required: [iterations, embeddingDensity]
    groups: [random, features]
    options:
      iterations: {type: int, range: ">= 1", doc: the number of hops that features travel}
      embeddingDensity: {type: int, range: ">= 1", doc: the number of features drawn for a node in each iteration}
      outputDimension: {type: int, range: ">= 1", doc: the length of the dense vector that the binary one is projected to}
      neighborInfluence: {type: double, range: ">= 0", default: 1, doc: how much its neighbours' features count against a node's own}
      heterogeneous: {type: boolean, default: false, doc: whether relationship types are told apart}
      generateFeatures:
        doc: random binary features in place of feature properties
        fields:
          dimension: {type: int, range: ">= 1", doc: the number of features}
          densityLevel: {type: int, range: ">= 1", doc: how many of them each node has}
      binarizeFeatures:
        doc: how feature properties that are not binary are made so
        fields:
          dimension: {type: int, range: ">= 1", doc: the number of binary features}
          threshold: {type: double, doc: the value that a random projection must exceed to set a feature}
    shares: [EmbeddingRows, EmbeddingSummaries]

  scaleProperties:
    doc: Scaling brings node properties to a common scale and joins them into one vector.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, MAY_GIVE_NAN]
    required: [scaler, nodeProperties]
    options:
      scaler: {type: Scaler, doc: how the values are scaled}
      nodeProperties: {type: nodeProperties, doc: the node properties to scale}
    row: {nodeId: [SOURCE], scaledProperty: [RESULT, VECTOR]}
    summary: [scalerStatistics]
