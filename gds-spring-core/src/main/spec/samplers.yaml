# The ways to derive a smaller graph by random walks.

samplers:
  Sampling:
    doc: Says how to sample a graph by random walks. Each step returns a changed copy.
    factories:
      randomWalkWithRestarts:
        doc: Keeps a share of the nodes, found by walks that return to their start now and then.
        procedure: gds.graph.sample.rwr
        required: [samplingRatio]
      commonNeighbourAwareRandomWalk:
        doc: Keeps a share of the nodes, found by walks that avoid staying in one dense region.
        procedure: gds.graph.sample.cnarw
        required: [samplingRatio]
    options:
      samplingRatio: {type: double, range: "> 0, <= 1", doc: the share to keep}
      startNodes: {type: nodes, doc: "where the first walks start, instead of at a random node"}
      restartProbability: {type: double, range: "> 0, < 1", default: 0.1, doc: the chance of returning to a start at each step}
      nodeLabelStratification: {type: flag, doc: Keeps the same share of each combination of labels.}
      relationshipWeightProperty: {type: relationshipProperty, doc: Makes walks prefer the relationships with a greater value of this property.}
      nodeLabels: {type: texts, doc: Samples only the nodes with any of these labels.}
      relationshipTypes: {type: texts, doc: "Samples only these types. Otherwise it is those that were projected, without any that were mutated."}
      randomSeed: {type: seed, doc: Makes each run on the same graph give the same sample.}
