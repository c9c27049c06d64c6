# What a training takes. The classes extend the hand-written AbstractPipeline.

groups:
  modelCall:
    concurrency: {type: int, range: ">= 1", noStep: true, doc: the number of threads on the server}
    modelName: {refused: the library names what it keeps on the server}
    pipeline: {refused: the library names what it keeps on the server}
    graphName: {refused: the library names what it keeps on the server}
  training:
    randomSeed: {type: seed, noStep: true, doc: the seed of the training's random choices}
  linkEnds:
    sourceNodeLabel: {type: text, noStep: true, doc: the label of one node}
    targetNodeLabel: {type: text, noStep: true, doc: the label of the other}

pipelines:
  SupervisedPipeline:
    doc: "A pipeline that learns from examples: some are set aside for the test, and the candidates compete on the others."
    groups: [modelCall, training]
    steps:
      - name: step
        doc: Adds an algorithm whose result later steps and features can name. A random one needs a seed.
        parameters: ["Algorithm.MutatesProperty<?> algorithm", String property]
        calls: addStep
      - name: step
        doc: Adds an algorithm that sees more of the graph, as in {@code s -> s.contextNodeLabels("Product")}.
        parameters: ["Algorithm.MutatesProperty<?> algorithm", String property, UnaryOperator<Step> customizer]
        calls: addStep
    options:
      testFraction: {type: double, range: "> 0, < 1", default: "0.3 of nodes, or 0.1 of relationships", sentOnlyIn: [split], doc: the share of the examples that is kept for the test}
      validationFolds: {type: int, range: ">= 2", default: 3, sentOnlyIn: [split], doc: the number of parts for cross-validation}
      maxTrials: {type: int, range: ">= 1", default: 10, sentOnlyIn: [tuning], tier: alpha, doc: how many times auto-tuning draws values from the candidates' ranges}

  NodePipeline:
    doc: A pipeline that learns a node property.
    extends: SupervisedPipeline
    steps:
      - name: features
        doc: Adds node properties for the model to see, from the graph or from a step.
        parameters: [String... nodeProperties]
        calls: addFeature
    options:
      targetProperty: {type: text, noStep: true, doc: the property to learn}
      targetNodeLabels: {type: names, doc: "Learns from the nodes with any of these labels, instead of all. Each of them must have the target."}
      relationshipTypes: {type: texts, doc: "Runs the steps on these relationship types, instead of all that were projected."}

  NodeClassificationPipeline:
    doc: "Learns the class of nodes. See {@link Pipeline#nodeClassification}."
    tier: beta
    extends: NodePipeline
    kind: NODE_CLASSIFICATION
    model: NodeClassificationModel
    factories:
      of: {required: [targetProperty]}
    steps:
      - name: candidate
        doc: Adds a model to the competition.
        parameters: [Candidate.Classifier candidate]
        calls: addCandidate
      - name: selectBy
        doc: Sets the metric that picks the best candidate, by default accuracy. All metrics are reported.
        parameters: [ClassificationMetric metric]
        calls: setMetric

  NodeRegressionPipeline:
    doc: "Learns a number for each node. See {@link Pipeline#nodeRegression}."
    tier: alpha
    extends: NodePipeline
    kind: NODE_REGRESSION
    model: NodeRegressionModel
    factories:
      of: {required: [targetProperty]}
    steps:
      - name: candidate
        doc: Adds a model to the competition.
        parameters: [Candidate.Regressor candidate]
        calls: addCandidate
      - name: selectBy
        doc: Sets the metric that picks the best candidate, by default the mean squared error. All metrics are reported.
        parameters: [RegressionMetric metric]
        calls: setMetric

  LinkPredictionPipeline:
    doc: >-
      Learns which nodes belong together. See {@link Pipeline#linkPrediction}.
      <p>The relationships are divided in three: those for the test, those to train on, and the rest, which is all that the
      steps see of the target type.
    tier: beta
    extends: SupervisedPipeline
    kind: LINK_PREDICTION
    model: LinkPredictionModel
    factories:
      of: {required: [targetRelationshipType]}
    groups: [linkEnds]
    steps:
      - name: feature
        doc: Adds features of a pair, made from node properties of the graph or of a step.
        parameters: [LinkFeature combiner, String... nodeProperties]
        calls: addFeature
      - name: candidate
        doc: Adds a model to the competition, which the highest AUCPR wins.
        parameters: [Candidate.Classifier candidate]
        calls: addCandidate
      - name: between
        doc: Learns only of pairs with one node of each label, instead of all pairs.
        sets: [sourceNodeLabel, targetNodeLabel]
    options:
      targetRelationshipType: {type: text, doc: the type to learn}
      trainFraction: {type: double, range: "> 0, < 1", default: 0.1, sentOnlyIn: [split], doc: "the share to train on, of the relationships that the test leaves"}
      negativeSamplingRatio: {type: double, range: "> 0", default: 1, sentOnlyIn: [split], doc: how many unconnected pairs are drawn for each relationship}
      negativeRelationshipType: {type: text, sentOnlyIn: [split], doc: "Takes the pairs that do not belong together from this undirected type, instead of drawing them."}
      negativeClassWeight: {type: double, range: "> 0", default: 1, doc: how much an unconnected pair counts in the AUCPR}

  GraphSagePipeline:
    doc: "Trains a neural network that embeds a node from its neighbourhood's properties. See {@link Pipeline#graphSage}."
    tier: beta
    kind: GRAPH_SAGE
    model: GraphSageModel
    factories:
      of: {required: [featureProperties]}
    enums:
      Aggregator:
        doc: How a layer combines a node's neighbours.
        values:
          MEAN: {doc: Averages them.}
          POOL: {doc: "Transforms each, and takes the greatest of each element."}
      Activation:
        doc: The function that ends a layer.
        values:
          SIGMOID: {doc: The logistic function.}
          RELU: {doc: The rectifier.}
    groups: [modelCall, training]
    options:
      featureProperties: {type: names, doc: the node properties to learn from}
      nodeLabels: {type: texts, doc: "Trains on the nodes with any of these labels, instead of all."}
      relationshipTypes: {type: texts, doc: "Trains on these relationship types, instead of all that were projected."}
      relationshipWeightProperty: {type: relationshipProperty, doc: "the property that weighs relationships, in training and in every prediction"}
      sampleSizes: {type: ints, range: ">= 1", default: 25 and 10, doc: "Adds a layer for each size, which is how many neighbours it samples."}
      aggregator: {type: Aggregator, default: MEAN, doc: how a layer combines the neighbours}
      activationFunction: {type: Activation, default: SIGMOID, doc: the function that ends each layer}
      embeddingDimension: {type: int, range: ">= 1", default: 64, doc: the length of each vector}
      projectedFeatureDimension: {type: int, range: ">= 1", doc: "the length to which features are mapped, so that each label may have different ones"}
      epochs: {type: int, range: ">= 1", default: 1, doc: how many times the graph is sampled anew at most}
      maxIterations: {type: int, range: ">= 1", default: 10, doc: the most updates in an epoch}
      batchSize: {type: int, range: ">= 1", default: 100, doc: the number of nodes in a batch}
      batchSamplingRatio: {type: double, range: "> 0, <= 1", default: one batch for each thread, doc: the share of the batches that an update uses}
      learningRate: {type: double, range: "> 0", default: 0.1, doc: the size of an update}
      tolerance: {type: double, range: ">= 0", default: 0.0001, doc: the change in loss below which training stops}
      penaltyL2: {type: double, range: ">= 0", default: 0, doc: how strongly large weights are punished}
      searchDepth: {type: int, range: ">= 1", default: 5, doc: the length of the walks that find nearby nodes}
      negativeSampleWeight: {type: int, range: ">= 1", default: 20, doc: how much it counts that distant nodes differ}
