# The algorithms that apply a trained model. The classes extend the hand-written Prediction.

groups:
  prediction:
    relationshipTypes: {type: texts, noStep: true, doc: the types to run on}

predictions:
  NodePrediction:
    doc: The prediction of a node property that a pipeline has learnt.
    groups: [modelCall, prediction]
    options:
      targetNodeLabels: {type: names, doc: "Predicts for the nodes with any of these labels, instead of those of the training."}

  NodeClassification:
    doc: "Gives each node a class. Its columns are {@code nodeId}, {@code predictedClass} and {@code predictedProbabilities}."
    tier: beta
    extends: NodePrediction
    factories:
      of: {procedure: gds.beta.pipeline.nodeClassification.predict, traits: [ROW_PER_NODE]}
    options:
      includePredictedProbabilities: {type: flag, sentOnlyIn: [stream], doc: "Gives each row the probability of each class, in the order of the model's {@code classes()}."}
      predictedProbabilityProperty: {type: text, modes: [mutate, write], doc: "Stores the probability of each class too, under this name."}
    modes: [stream, mutate, write]
    stores: property
    columns:
      predictedClass: {type: long, doc: its likeliest class}
      predictedProbabilities: {type: doubles, nullable: true, doc: null unless they were asked for}
      computeMillis: {type: long, doc: the time spent on steps and prediction}
    row: {nodeId: [SOURCE], predictedClass: [RESULT], predictedProbabilities: []}
    lacks: [preProcessingMillis, postProcessingMillis]

  NodeRegression:
    doc: "Gives each node a number. Its columns are {@code nodeId} and {@code predictedValue}."
    tier: alpha
    extends: NodePrediction
    factories:
      of: {procedure: gds.alpha.pipeline.nodeRegression.predict, traits: [ROW_PER_NODE, MAY_GIVE_NAN]}
    modes: [stream, mutate]
    stores: property
    columns:
      predictedValue: {type: double, doc: the model's answer}
      computeMillis: {type: long, doc: the time spent on steps and prediction}
    row: {nodeId: [SOURCE], predictedValue: [SCORE, RESULT]}
    lacks: [preProcessingMillis, postProcessingMillis]

  LinkPrediction:
    doc: "Proposes relationships. Its columns are {@code node1}, {@code node2} and {@code probability}."
    tier: beta
    factories:
      predict:
        procedure: gds.beta.pipeline.linkPrediction.predict
        required: [topN]
        traits: [NEEDS_UNDIRECTED, MUTATES_UNDER_LABELS]
      predictPerNode:
        procedure: gds.beta.pipeline.linkPrediction.predict
        required: [topK, sampleRate]
        traits: [NEEDS_UNDIRECTED, MUTATES_UNDER_LABELS, TOP_K_PER_NODE]
    groups: [modelCall, prediction, linkEnds]
    steps:
      - name: between
        doc: Proposes pairs with one node of each label, in either order, instead of the labels of the training.
        sets: [sourceNodeLabel, targetNodeLabel]
    options:
      topN: {type: int, range: ">= 1", doc: the most pairs}
      topK: {type: int, range: ">= 1", onlyFor: predictPerNode, doc: the most partners for a node}
      sampleRate: {type: double, range: "> 0, < 1", onlyFor: predictPerNode, doc: how thorough the search is}
      threshold: {type: double, range: ">= 0, <= 1", onlyFor: predict, doc: the probability below which a pair is left out}
      maxIterations: {type: int, range: ">= 1", default: 100, onlyFor: predictPerNode, doc: the most rounds of the search}
      deltaThreshold: {type: double, range: ">= 0, <= 1", default: 0.001, onlyFor: predictPerNode, doc: the share of changed partners below which the search stops}
      randomJoins: {type: int, range: ">= 0", default: 10, onlyFor: predictPerNode, doc: how many random partners a node tries in each round}
      initialSampler: {type: KnnSampler, default: UNIFORM, onlyFor: predictPerNode, doc: how the first partners are drawn}
      randomSeed: {type: seed, onlyFor: predictPerNode, doc: "the seed of the search, which GDS takes only with a concurrency of 1"}
    modes: [stream, mutate]
    stores: relationships
    columns:
      node1: {type: node, doc: one end}
      node2: {type: node, doc: the other}
      probability: {type: double, doc: how likely they belong together}
      relationshipsWritten: {type: long, doc: "twice the number of pairs, since they are undirected"}
      probabilityDistribution: {type: distribution, doc: their probabilities}
      samplingStats: {type: map, doc: how the pairs were searched}
      computeMillis: {type: long, doc: the time spent on steps and prediction}
    row: {node1: [SOURCE], node2: [TARGET], probability: [SCORE, RESULT]}
    summary: [relationshipsWritten, probabilityDistribution, samplingStats]
    lacks: [preProcessingMillis, postProcessingMillis]

  GraphSageEmbedding:
    doc: "Gives each node a vector from a GraphSAGE model. Its columns are {@code nodeId} and {@code embedding}."
    tier: beta
    factories:
      of: {procedure: gds.beta.graphSage, traits: [ROW_PER_NODE, MAY_GIVE_NAN]}
    groups: [modelCall, prediction]
    options:
      nodeLabels: {type: texts, doc: "Runs on the nodes with any of these labels, instead of those of the training."}
      batchSize: {type: int, range: ">= 1", default: 100, doc: the number of nodes in a batch}
    modes: [stream, mutate, write]
    stores: property
    shares: [EmbeddingRows, EmbeddingSummaries]
