# What several families use. CONTRIBUTING.md explains the format.

enums:
  Scaler:
    doc: How values are brought to a common scale.
    values:
      NONE: {text: None, doc: Leaves them as they are.}
      MIN_MAX: {text: MinMax, doc: Maps the least to 0 and the greatest to 1.}
      MAX: {text: Max, doc: Divides by the greatest absolute value.}
      MEAN: {text: Mean, doc: Subtracts the mean and divides by the span.}
      CENTER: {text: Center, doc: Subtracts the mean.}
      LOG: {text: Log, doc: Takes the natural logarithm.}
      STD_SCORE: {text: StdScore, doc: Subtracts the mean and divides by the standard deviation.}

groups:
  write:
    writeConcurrency: {type: int, range: ">= 1", default: the concurrency, modes: [write], doc: the number of threads that write}
  weighted:
    relationshipWeightProperty: {type: relationshipProperty, doc: "the property that weighs relationships, which otherwise all count alike"}
  random:
    randomSeed: {type: seed, doc: the seed of the random choices}
  randomOnOneThread:
    randomSeed: {type: seed, doc: "the seed of the random choices, which GDS takes only with a concurrency of 1"}
  walks:
    walkLength: {type: int, range: ">= 2", default: 80, doc: the number of nodes in a walk}
    walksPerNode: {type: int, range: ">= 1", default: 10, doc: the number of walks that start at each node}
    inOutFactor: {type: double, range: ">= 0", default: 1, doc: how strongly a walk stays near the node it came from}
    returnFactor: {type: double, range: ">= 0", default: 1, doc: how strongly a walk avoids stepping straight back}
    walkBufferSize: {type: int, range: ">= 1", default: 1000, doc: the number of walks that may wait to be consumed}

columns:
  nodeId: {type: node, as: node, doc: the node}
  values: {type: map, doc: the node's results by name}
  nodeCount: {type: long, doc: the number of nodes that it ran on}
  relationshipCount: {type: long, doc: the number of relationships that it ran on}
  ranIterations: {type: long, doc: the number of iterations that it ran}
  didConverge: {type: boolean, doc: whether the result settled before the limit on iterations}
  nodePropertiesWritten: {type: long, doc: the number of node properties stored}
  relationshipsWritten: {type: long, doc: the number of relationships stored}
  preProcessingMillis: {type: long, doc: the time spent preparing}
  computeMillis: {type: long, doc: the time spent in the algorithm}
  postProcessingMillis: {type: long, doc: the time spent on this summary}
  mutateMillis: {type: long, doc: the time spent adding to the projected graph}
  writeMillis: {type: long, doc: the time spent writing to the database}

shared:
  PregelRows:
    doc: The row of algorithms that give each node several named results.
    row: {nodeId: [SOURCE], values: []}
  PregelSummaries:
    doc: The summaries of algorithms that give each node several named results.
    summary: [ranIterations, didConverge]
    lacks: [postProcessingMillis]
