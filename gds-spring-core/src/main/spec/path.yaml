family: Paths, trees and flows

enums:
  Objective:
    doc: Which spanning tree is sought.
    values:
      MINIMUM: {text: minimum, doc: The lightest.}
      MAXIMUM: {text: maximum, doc: The heaviest.}

groups:
  source:
    sourceNode: {type: node, doc: the node to start from}
  target:
    targetNode: {type: node, doc: the node to reach}
  targets:
    targetNodes: {type: nodes, doc: the nodes to reach}
  writtenPaths:
    writeNodeIds: {type: boolean, default: false, modes: [write], doc: whether each relationship holds the internal ids of its path's nodes}
    writeCosts: {type: boolean, default: false, modes: [write], doc: whether each relationship holds the cost up to each node of its path}
  buckets:
    delta: {type: double, range: "> 0", default: 2, doc: "Sets the span of costs that is explored in parallel. It is raised where the weights are so large that the spans would fill the server's memory."}
  traversal:
    targetNodes: {type: nodes, doc: "the nodes at which to stop, as soon as one is reached"}
  spanning:
    objective: {type: Objective, default: MINIMUM, doc: whether the lightest or the heaviest tree is sought}
  flow:
    sourceNodes: {type: nodes, doc: the nodes that the flow comes from}
    targetNodes: {type: nodes, doc: the nodes that the flow goes to}
    capacityProperty: {type: relationshipProperty, doc: the relationship property that limits the flow along it}
    nodeCapacityProperty: {refused: "GDS limits the wrong nodes with it; split each such node in two, joined by a relationship of that capacity"}

columns:
  index: {type: long, doc: "the number of the path, from 0"}
  sourceNode: {type: node, doc: the first node}
  targetNode: {type: node, doc: the last node}
  totalCost: {type: double, doc: the cost of the whole}
  nodeIds: {type: nodes, as: nodes, doc: the nodes in the order of their visit}
  costs: {type: doubles, doc: the cost up to each node}
  isNegativeCycle: {type: boolean, doc: "whether this is a cycle of negative cost, and no shortest path"}
  sourceNodeId: {type: node, as: sourceNode, doc: the first node}
  targetNodeId: {type: node, as: targetNode, doc: the last node}
  distance: {type: double, doc: the cost of the shortest path}
  parentId: {type: node, as: parent, doc: "its parent in the tree, or the node itself for the root"}
  weight: {type: double, doc: the weight of the relationship to its parent}
  maxDistanceFromSource: {type: double, nullable: true, doc: "the length of the longest path that ends at the node, if asked for"}
  source: {type: node, doc: the node that the flow leaves}
  target: {type: node, doc: the node that the flow enters}
  flow: {type: double, doc: the amount that flows}
  containsNegativeCycle: {type: boolean, doc: whether the source reaches a cycle of negative cost}
  effectiveNodeCount: {type: long, doc: the number of nodes in the tree}
  effectiveTargetNodesCount: {type: long, doc: the number of targets in the tree}
  totalWeight: {type: double, doc: the weight of the tree's relationships}
  sumOfPrizes: {type: double, doc: the prizes of the tree's nodes}
  totalFlow: {type: double, doc: the amount that reaches the targets}

shared:
  PathRows:
    doc: The row of algorithms that find paths with a cost.
    row: {index: [], sourceNode: [SOURCE], targetNode: [TARGET], totalCost: [COST, RESULT], nodeIds: [], costs: []}
  PathSummaries:
    doc: The summaries of algorithms that find paths.
  TraversalRows:
    doc: The row of algorithms that visit the nodes reached from a source.
    row: {sourceNode: [SOURCE], nodeIds: []}
  TreeRows:
    doc: The row of algorithms that find a tree.
    row: {nodeId: [TARGET], parentId: [SOURCE], weight: [RESULT]}
  FlowRows:
    doc: The row of algorithms that find a flow.
    row: {source: [SOURCE], target: [TARGET], flow: [SCORE, RESULT]}

algorithms:
  dijkstra:
    procedure: gds.shortestPath.dijkstra
    doc: Dijkstra finds the cheapest path from a source to each target.
    modes: [stream, mutate, write]
    stores: paths
    traits: [WEIGHTS_ARE_COSTS, WRITTEN_FROM_STREAM]
    required: [sourceNode, targetNodes]
    groups: [source, targets, weighted, writtenPaths]
    shares: [PathRows, PathSummaries]

  astar:
    procedure: gds.shortestPath.astar
    className: AStar
    doc: A* finds the shortest path between two places, steering by their coordinates. It is right only if no weight is less than the distance in nautical miles; otherwise use Dijkstra.
    modes: [stream, mutate, write]
    stores: paths
    traits: [WEIGHTS_ARE_DISTANCES, WEIGHTS_ARE_COSTS, WRITTEN_FROM_STREAM]
    required: [sourceNode, targetNode, latitudeProperty, longitudeProperty]
    groups: [source, target, weighted, writtenPaths]
    options:
      latitudeProperty: {type: nodeProperty, holds: NUMBERS, doc: the node property that holds the latitude in degrees}
      longitudeProperty: {type: nodeProperty, holds: NUMBERS, doc: the node property that holds the longitude in degrees}
    shares: [PathRows, PathSummaries]

  yens:
    procedure: gds.shortestPath.yens
    doc: Yen's algorithm finds the k cheapest paths without loops between two nodes.
    modes: [stream, mutate, write]
    stores: paths
    traits: [WEIGHTS_ARE_COSTS, WRITTEN_FROM_STREAM]
    required: [sourceNode, targetNode, k]
    groups: [source, target, weighted, writtenPaths]
    options:
      k: {type: int, range: ">= 1", doc: the number of paths}
    shares: [PathRows, PathSummaries]

  allShortestPathsDijkstra:
    procedure: gds.allShortestPaths.dijkstra
    doc: Single-source Dijkstra finds the cheapest path from a source to every node that it reaches.
    modes: [stream, mutate, write]
    stores: paths
    traits: [WEIGHTS_ARE_COSTS, WRITTEN_FROM_STREAM]
    required: [sourceNode]
    groups: [source, weighted, writtenPaths]
    shares: [PathRows, PathSummaries]

  allShortestPathsDelta:
    procedure: gds.allShortestPaths.delta
    doc: Delta-stepping finds the cheapest path from a source to every node that it reaches, on several threads.
    modes: [stream, stats, mutate, write]
    stores: paths
    traits: [WEIGHTS_ARE_COSTS, NEEDS_A_RELATIONSHIP, BUCKETS_COSTS, WRITTEN_FROM_STREAM]
    standIn: gds.allShortestPaths.dijkstra
    required: [sourceNode]
    groups: [source, weighted, buckets, writtenPaths]
    shares: [PathRows, PathSummaries]

  bellmanFord:
    doc: Bellman-Ford finds the cheapest paths from a source where weights may be negative, or else the negative cycles.
    modes: [stream, stats, mutate, write]
    stores: paths
    traits: [ALLOWS_NEGATIVE_WEIGHTS, WEIGHTS_ARE_COSTS, WRITTEN_FROM_STREAM]
    required: [sourceNode]
    groups: [source, weighted, writtenPaths]
    options:
      mutateNegativeCycles: {type: boolean, default: false, modes: [mutate], doc: whether negative cycles are added to the projected graph}
      writeNegativeCycles: {type: boolean, default: false, modes: [write], doc: "Sets whether negative cycles are written. They start at any node, so that the scope of write and replace is then the whole graph, and not only the source."}
    row: {index: [], sourceNode: [SOURCE], targetNode: [TARGET], totalCost: [COST, RESULT], nodeIds: [], costs: [], isNegativeCycle: []}
    summary: [containsNegativeCycle]

  allShortestPaths:
    doc: All-pairs shortest paths gives the cost of the cheapest path between every two connected nodes.
    tier: alpha
    modes: [stream]
    traits: [WEIGHTS_ARE_COSTS]
    groups: [weighted]
    row: {sourceNodeId: [SOURCE], targetNodeId: [TARGET], distance: [COST]}

  bfs:
    doc: Breadth-first search visits the nodes that a source reaches, nearest first.
    modes: [stream, stats, mutate]
    stores: paths
    required: [sourceNode]
    groups: [source, traversal]
    options:
      maxDepth: {type: long, range: ">= -1", default: "-1, for no limit", doc: the most hops from the source}
    shares: [TraversalRows, PathSummaries]

  dfs:
    doc: Depth-first search visits the nodes that a source reaches, following each branch to its end.
    modes: [stream, mutate]
    stores: paths
    required: [sourceNode]
    groups: [source, traversal]
    options:
      maxDepth: {type: long, range: ">= -1", default: "-1, for no limit", doc: "Sets how deep a branch of the search may go. Each node is visited once, at the depth of the first branch to reach it, so a node that is this near the source by another way can be left out. Use bfs for all nodes within so many hops."}
    shares: [TraversalRows, PathSummaries]

  randomWalk:
    doc: Random walks follow relationships by chance. The mutate mode counts the visits to each node.
    modes: [stream, stats, mutate]
    stores: property
    traits: [NEEDS_ONE_TYPE, NEEDS_NO_PROGRESS_LOG]
    groups: [weighted, random, walks]
    options:
      sourceNodes: {type: nodes, default: all nodes, doc: the nodes that walks start from}
    row: {nodeIds: []}
    lacks: [stats.postProcessingMillis]

  collapsePath:
    doc: Collapsing paths adds a relationship from the first to the last node of each path that follows given types.
    tier: beta
    modes: [mutate]
    stores: paths
    required: [pathTemplates]
    options:
      pathTemplates: {type: textLists, doc: the sequences of relationship types to follow}
      allowSelfLoops: {type: boolean, default: false, doc: whether paths that end where they began count}
    lacks: [postProcessingMillis]

  spanningTree:
    doc: A spanning tree connects all nodes that a source reaches with the least, or the greatest, weight.
    modes: [stream, stats, mutate, write]
    stores: relationships
    traits: [ROW_PER_NODE, NEEDS_UNDIRECTED, ALLOWS_NEGATIVE_WEIGHTS, ROOT_IS_OWN_PARENT, WEIGHTS_ARE_COSTS]
    required: [sourceNode]
    groups: [source, weighted, spanning]
    shares: [TreeRows]
    summary: [effectiveNodeCount, totalWeight]
    lacks: [postProcessingMillis]

  kSpanningTree:
    doc: A k-spanning tree is a light, or heavy, tree of k nodes, found by a heuristic. Its nodes get the same value.
    tier: alpha
    modes: [write]
    stores: property
    traits: [NEEDS_UNDIRECTED, ALLOWS_NEGATIVE_WEIGHTS, WEIGHTS_ARE_COSTS]
    required: [sourceNode, k]
    groups: [source, weighted, spanning]
    options:
      k: {type: long, range: ">= 1", doc: the number of nodes in the tree}
    summary: [effectiveNodeCount]
    lacks: [nodePropertiesWritten]

  steinerTree:
    doc: A Steiner tree leads from a source to all targets with little weight, found by a heuristic.
    tier: beta
    modes: [stream, stats, mutate, write]
    stores: relationships
    traits: [ROW_PER_NODE, ROOT_IS_OWN_PARENT, WEIGHTS_ARE_COSTS, NEEDS_A_RELATIONSHIP, BUCKETS_COSTS]
    standIn: gds.spanningTree
    required: [sourceNode, targetNodes]
    groups: [source, targets, weighted, buckets]
    options:
      applyRerouting: {type: boolean, default: false, doc: whether a second pass tries to make the tree lighter}
    shares: [TreeRows]
    summary: [effectiveNodeCount, effectiveTargetNodesCount, totalWeight]
    lacks: [postProcessingMillis]

  prizeSteinerTree:
    doc: A prize-collecting Steiner tree connects the nodes whose prizes outweigh the cost of reaching them, found by a heuristic.
    tier: beta
    modes: [stream, stats, mutate, write]
    calendarOnly: [stats, mutate, write]
    stores: relationships
    traits: [ROW_PER_NODE, NEEDS_UNDIRECTED, WEIGHTS_ARE_COSTS]
    required: [prizeProperty]
    groups: [weighted]
    options:
      prizeProperty: {type: nodeProperty, holds: FLOATS, doc: the node property that holds each node's prize}
    shares: [TreeRows]
    summary: [effectiveNodeCount, totalWeight, sumOfPrizes]
    lacks: [postProcessingMillis]

  topologicalSort:
    procedure: gds.dag.topologicalSort
    doc: Topological sort orders the nodes of a graph without cycles so that all relationships point forward.
    tier: alpha
    modes: [stream]
    traits: [ROW_PER_NODE, NEEDS_DIRECTED, NEEDS_NO_CYCLE]
    options:
      computeMaxDistanceFromSource: {type: boolean, default: false, doc: whether each row has the length of the longest path to its node}
    row: {nodeId: [SOURCE], maxDistanceFromSource: []}

  longestPath:
    procedure: gds.dag.longestPath
    doc: Longest path finds the costliest path that ends at each node of a graph without cycles.
    tier: alpha
    modes: [stream]
    traits: [NEEDS_DIRECTED, NEEDS_NO_CYCLE, WEIGHTS_ARE_COSTS]
    groups: [weighted]
    row: {index: [], sourceNode: [SOURCE], targetNode: [TARGET], totalCost: [SCORE], nodeIds: [], costs: []}

  maxFlow:
    doc: Maximum flow sends as much from sources to targets as the capacities allow.
    modes: [stream, stats, mutate, write]
    calendarOnly: [all]
    stores: relationships
    traits: [NEEDS_ONE_TYPE, WRITTEN_FROM_STREAM]
    required: [capacityProperty, sourceNodes, targetNodes]
    groups: [flow]
    shares: [FlowRows]
    summary: [totalFlow]
    lacks: [mutate.postProcessingMillis, write.postProcessingMillis]

  maxFlowMinCost:
    procedure: gds.maxFlow.minCost
    doc: Minimum-cost maximum flow finds the cheapest of the greatest flows from sources to targets.
    modes: [stream, stats, mutate, write]
    calendarOnly: [all]
    stores: relationships
    traits: [NEEDS_ONE_TYPE, WRITTEN_FROM_STREAM]
    required: [capacityProperty, costProperty, sourceNodes, targetNodes]
    groups: [flow]
    options:
      costProperty: {type: relationshipProperty, doc: the relationship property that holds the cost of a unit of flow}
      alpha: {type: int, range: ">= 2", default: 6, doc: the factor by which each round tightens the costs}
    shares: [FlowRows]
    summary: [totalFlow, totalCost]
    lacks: [postProcessingMillis]
