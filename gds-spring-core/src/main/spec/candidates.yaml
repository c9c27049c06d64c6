# The kinds of model that compete in a pipeline. The classes extend the hand-written AbstractCandidate.

candidates:
  GradientDescent:
    doc: >-
      A candidate whose weights are improved step by step. It learns best from features of like scale. Ranges of
      {@code penalty}, {@code learningRate} and {@code tolerance} are searched on a logarithmic scale.
    options:
      penalty: {type: double, range: ">= 0", default: 0, tunable: true, doc: how strongly large weights are punished}
      learningRate: {type: double, range: "> 0", default: 0.001, tunable: true, doc: the size of an update}
      tolerance: {type: double, range: ">= 0", default: 0.001, tunable: true, doc: the least improvement that counts as one}
      patience: {type: int, range: ">= 1", default: 1, tunable: true, doc: how many epochs without improvement end the training}
      minEpochs: {type: int, range: ">= 1", default: 1, tunable: true, doc: the fewest passes over the examples}
      maxEpochs: {type: int, range: ">= 1", default: 100, tunable: true, doc: the most passes over the examples}
      batchSize: {type: int, range: ">= 1", default: 100, tunable: true, doc: the number of examples in a batch}

  GradientClassifier:
    doc: A classifier that is trained by gradient descent, and can be told which examples matter more.
    extends: GradientDescent
    options:
      focusWeight: {type: double, range: ">= 0", default: 0, tunable: true, doc: how much more the examples that it gets wrong count}
      classWeights: {type: doubles, range: ">= 0", doc: "Sets a weight for each class, in ascending order of class. For links: no link, then link."}

  LogisticRegression:
    doc: A classifier that weighs the features and adds them up.
    extends: GradientClassifier
    implements: [Candidate.Classifier]
    kind: LOGISTIC_REGRESSION
    factories: {of: {}}

  LinearRegression:
    doc: A regressor that weighs the features and adds them up.
    tier: alpha
    extends: GradientDescent
    implements: [Candidate.Regressor]
    kind: LINEAR_REGRESSION
    factories: {of: {}}

  Mlp:
    doc: "A multilayer perceptron: a classifier that is a small neural network."
    tier: alpha
    extends: GradientClassifier
    implements: [Candidate.Classifier]
    kind: MLP
    factories: {of: {}}
    options:
      hiddenLayerSizes: {type: ints, range: ">= 1", default: one layer of 100, doc: Adds a hidden layer for each size.}

  RandomForest:
    doc: Decision trees that vote, each grown on a sample of the examples.
    implements: [Candidate.Classifier, Candidate.Regressor]
    kind: RANDOM_FOREST
    factories: {of: {}}
    enums:
      Criterion:
        doc: How mixed the classes on one side of a split are.
        values:
          GINI: {doc: Gini impurity.}
          ENTROPY: {doc: Shannon entropy.}
    options:
      numberOfDecisionTrees: {type: int, range: ">= 1", default: 100, tunable: true, doc: the number of trees}
      maxDepth: {type: int, range: ">= 1", default: no limit, tunable: true, doc: the greatest depth of a tree}
      minLeafSize: {type: int, range: ">= 1", default: 1, tunable: true, doc: "the fewest examples in a leaf, which must be below {@code minSplitSize}"}
      minSplitSize: {type: int, range: ">= 2", default: 2, tunable: true, doc: the fewest examples that are divided further}
      maxFeaturesRatio: {type: double, range: "> 0, <= 1", default: one over the root of their number, tunable: true, doc: the share of the features that a split considers}
      numberOfSamplesRatio: {type: double, range: ">= 0, <= 1", default: 1, tunable: true, doc: "the size of a tree's sample as a share of the examples, where 0 takes them as they are"}
      criterion: {type: Criterion, default: GINI, doc: how a classifier judges a split}
