family: Community detection

enums:
  KmeansSampler:
    doc: How k-means picks its first centroids.
    values:
      UNIFORM: {text: uniform, doc: At random.}
      KMEANS_PLUS_PLUS: {text: kmeans++, doc: "At random, preferring points far from those picked before."}

groups:
  numbered:
    consecutiveIds: {type: boolean, default: false, doc: "whether communities are numbered from 0 without gaps, which rules out a seed property"}
  seeded:
    seedProperty: {type: nodeProperty, holds: INTEGERS, doc: the node property that holds each node's community to start from}
  sized:
    minCommunitySize: {type: long, range: ">= 1", modes: [stream, write], doc: the size below which a community's nodes are left out}
  iterated:
    maxIterations: {type: int, range: ">= 1", default: 10, doc: the most iterations to run}
  modular:
    tolerance: {type: double, range: ">= 0", default: 0.0001, doc: the gain in modularity below which the result counts as settled}
  levelled:
    maxLevels: {type: int, range: ">= 1", default: 10, doc: the most times that communities are merged into larger ones}
    includeIntermediateCommunities: {type: boolean, default: false, doc: whether the result has each node's community at every level}
  batched:
    batchSize: {type: int, range: ">= 1", default: 10000, doc: the least number of nodes that a thread takes}
  givenCommunities:
    communityProperty: {type: nodeProperty, holds: INTEGERS, doc: the node property that holds each node's community}
  triangleLabels:
    labelFilter: {type: texts, doc: up to three labels that the nodes of a triangle must have between them}
  triangleDegree:
    maxDegree: {type: long, range: ">= 2", doc: "the degree above which a node is skipped, and counted as -1"}

columns:
  componentId: {type: long, doc: "the node's component, whose id means nothing beyond this projection"}
  communityId: {type: long, doc: "the community, whose id means nothing beyond this projection"}
  community: {type: long, doc: the community}
  intermediateCommunityIds: {type: longs, nullable: true, doc: "the node's community at each level, if asked for"}
  color: {type: long, doc: the node's colour}
  label: {type: long, doc: "the node's cluster, or -1 for noise"}
  coreValue: {type: long, doc: the greatest k for which the node is in the k-core}
  triangleCount: {type: long, doc: the number of triangles that the node is in}
  localClusteringCoefficient: {type: double, doc: the share of pairs of its neighbours that are connected}
  counts: {type: longs, doc: "the number of cliques that the node is in, by size from 3 up"}
  conductance: {type: double, doc: the share of its relationships that leave it}
  distanceFromCentroid: {type: double, doc: the node's distance from the centre of its community}
  silhouette: {type: double, doc: "how well the node fits its community, or -1 unless asked for"}
  nodeA: {type: node, doc: the first corner}
  nodeB: {type: node, doc: the second corner}
  nodeC: {type: node, doc: the third corner}
  componentCount: {type: long, doc: the number of components}
  componentDistribution: {type: distribution, doc: how the sizes of components are spread}
  communityCount: {type: long, doc: the number of communities}
  communityDistribution: {type: distribution, doc: how the sizes of communities are spread}
  modularity: {type: double, doc: how much denser than chance the relationships within communities are}
  modularities: {type: doubles, doc: the modularity after each level}
  ranLevels: {type: long, doc: the number of levels that it ran}
  nodes: {type: long, doc: the number of nodes that it ran on}
  colorCount: {type: long, doc: the number of colours}
  degeneracy: {type: long, doc: the greatest core value}
  globalTriangleCount: {type: long, doc: the number of triangles}
  averageClusteringCoefficient: {type: double, doc: the mean of all nodes' coefficients}
  globalCount: {type: longs, doc: "the number of cliques, by size from 3 up"}
  centroids: {type: vectors, doc: the centre of each community}
  averageDistanceToCentroid: {type: double, doc: the mean distance of nodes from the centre of their community}
  averageSilhouette: {type: double, doc: "the mean silhouette, if asked for"}
  numberOfClusters: {type: long, doc: the number of clusters}
  numberOfNoisePoints: {type: long, doc: the number of nodes in no cluster}
  cutCost: {type: double, doc: the weight of the relationships between communities}

shared:
  ComponentRows:
    doc: The row of algorithms that put each node in a component.
    row: {nodeId: [SOURCE], componentId: [RESULT, COMMUNITY]}
  ComponentSummaries:
    doc: The summaries of algorithms that put each node in a component.
    summary: [componentCount, componentDistribution]
  CommunityRows:
    doc: The row of algorithms that put each node in a community.
    row: {nodeId: [SOURCE], communityId: [RESULT, COMMUNITY]}
  HierarchyRows:
    doc: The row of algorithms that merge communities level by level.
    row: {nodeId: [SOURCE], communityId: [RESULT, COMMUNITY], intermediateCommunityIds: [LEVELS]}

algorithms:
  wcc:
    doc: Weakly connected components are the sets of nodes that are connected when direction is ignored.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, ALLOWS_NEGATIVE_WEIGHTS, ALLOWS_NEGATIVE_SEEDS]
    groups: [weighted, seeded, numbered]
    options:
      # GDS ignores a threshold of 0 or less, and then connects everything.
      threshold: {type: double, range: "> 0", doc: the weight that a relationship must exceed to connect its nodes}
      minComponentSize: {type: long, range: ">= 1", modes: [stream, write], doc: the size below which a component's nodes are left out}
    shares: [ComponentRows, ComponentSummaries]

  scc:
    doc: Strongly connected components are the sets of nodes that all reach each other along the direction of relationships.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE]
    options:
      consecutiveIds: {type: boolean, default: false, doc: whether components are numbered from 0 without gaps}
    shares: [ComponentRows, ComponentSummaries]

  louvain:
    doc: Louvain finds densely connected communities, merging them level by level while modularity grows.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, INDEXES_BY_COMMUNITY]
    groups: [weighted, seeded, numbered, sized, iterated, modular, levelled]
    shares: [HierarchyRows]
    summary: [communityCount, communityDistribution, modularity, modularities, ranLevels]

  leiden:
    doc: Leiden finds communities as Louvain does, and splits those that are poorly connected within. From seeds that nodes share it runs one level, in which nodes move but communities are not merged.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, NEEDS_UNDIRECTED, NEEDS_A_MOVE, ONE_LEVEL_FROM_SEEDS, INDEXES_BY_COMMUNITY]
    standIn: gds.louvain
    groups: [weighted, random, seeded, numbered, sized, modular, levelled]
    options:
      gamma: {type: double, default: 1, doc: "the resolution, where more gives more and smaller communities"}
      theta: {type: double, default: 0.01, doc: the randomness in splitting a community}
    shares: [HierarchyRows]
    summary: [communityCount, communityDistribution, modularity, modularities, ranLevels, didConverge, nodeCount]

  labelPropagation:
    doc: Label propagation finds communities by having each node join the one that most of its neighbours are in.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE]
    groups: [weighted, seeded, numbered, sized, iterated]
    options:
      nodeWeightProperty: {type: nodeProperty, holds: NUMBERS, doc: the node property that weighs a node's vote}
    shares: [CommunityRows]
    summary: [communityCount, communityDistribution, ranIterations, didConverge]

  modularityOptimization:
    doc: Modularity optimization moves nodes between communities while modularity grows, without merging levels.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE]
    groups: [weighted, seeded, numbered, sized, iterated, modular, batched]
    shares: [CommunityRows]
    summary: [communityCount, communityDistribution, modularity, ranIterations, didConverge, nodes]
    lacks: [nodePropertiesWritten]

  sllpa:
    doc: Speaker-listener label propagation finds communities that may overlap.
    tier: alpha
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, STORES_OTHER_VALUES]
    required: [maxIterations]
    options:
      maxIterations: {type: int, range: ">= 1", doc: the most iterations to run}
      minAssociationStrength: {type: double, range: ">= 0, <= 1", default: 0.2, doc: the share of votes that a community needs to keep a node}
      partitioning: {type: Partitioning, default: RANGE, doc: how nodes are dealt out to threads}
    shares: [PregelRows, PregelSummaries]

  maxkcut:
    doc: Approximate maximum k-cut splits nodes into k communities with as much weight between them as it can find.
    tier: alpha
    modes: [stream, mutate]
    stores: property
    traits: [ROW_PER_NODE]
    groups: [weighted, randomOnOneThread]
    options:
      k: {type: int, range: ">= 2, <= 127", default: 2, doc: the number of communities}
      iterations: {type: int, range: ">= 1", default: 8, doc: "the number of attempts, of which the best is kept"}
      vnsMaxNeighborhoodOrder: {type: int, range: ">= 0", default: 0, doc: the most nodes moved at once to escape a local optimum}
      minCommunitySize: {type: long, range: ">= 1", modes: [stream], doc: the size below which a community's nodes are left out}
    shares: [CommunityRows]
    summary: [cutCost]

  kmeans:
    doc: K-means groups nodes around k centres by a vector property, ignoring relationships.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE]
    required: [nodeProperty]
    groups: [random, iterated]
    options:
      nodeProperty: {type: nodeProperty, holds: FLOATS_OR_VECTORS, doc: the node property that holds each node's vector}
      k: {type: int, range: ">= 1", default: 10, doc: the number of communities}
      deltaThreshold: {type: double, range: ">= 0, <= 1", default: 0.05, doc: the share of nodes changing community below which it stops}
      numberOfRestarts: {type: int, range: ">= 1", default: 1, doc: "the number of attempts, of which the best is kept"}
      initialSampler: {type: KmeansSampler, default: UNIFORM, doc: how the first centres are picked}
      seedCentroids: {type: vectors, doc: the k centres to start from}
      computeSilhouette: {type: boolean, default: false, doc: "whether silhouettes are computed, which compares all pairs of nodes and rules out restarts"}
    row: {nodeId: [SOURCE], communityId: [RESULT, COMMUNITY], distanceFromCentroid: [], silhouette: []}
    summary: [communityDistribution, centroids, averageDistanceToCentroid, averageSilhouette]

  hdbscan:
    doc: HDBSCAN finds dense clusters in a vector property, and leaves the other nodes as noise.
    modes: [stream, stats, mutate, write]
    calendarOnly: [all]
    stores: property
    traits: [ROW_PER_NODE, MARKS_NOISE, NEEDS_TWO_NODES]
    required: [nodeProperty]
    options:
      nodeProperty: {type: nodeProperty, holds: VECTORS, doc: the node property that holds each node's vector}
      samples: {type: int, range: ">= 1", default: 10, doc: the number of neighbours by which density is judged}
      minClusterSize: {type: long, range: ">= 1", default: 5, doc: the fewest nodes that make a cluster}
      leafSize: {type: long, range: ">= 1", default: 1, doc: the number of nodes in a leaf of the search tree}
    row: {nodeId: [SOURCE], label: [RESULT, COMMUNITY]}
    summary: [numberOfClusters, numberOfNoisePoints, nodeCount]

  k1coloring:
    doc: K-1 colouring tries to give neighbours different colours, using few colours.
    className: K1Coloring
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE]
    groups: [iterated, sized, batched]
    row: {nodeId: [SOURCE], color: [RESULT]}
    summary: [colorCount, ranIterations, didConverge, nodeCount]
    lacks: [nodePropertiesWritten, postProcessingMillis]

  kcore:
    doc: K-core decomposition finds for each node the densest core that it is in, where every node has at least k neighbours.
    className: KCore
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, NEEDS_UNDIRECTED]
    row: {nodeId: [SOURCE], coreValue: [SCORE, RESULT]}
    summary: [degeneracy]

  triangleCount:
    doc: Triangle count gives the number of triangles that each node is in.
    modes: [stream, stats, mutate, write]
    calendarOnly: [labelFilter]
    stores: property
    traits: [ROW_PER_NODE, NEEDS_UNDIRECTED]
    groups: [triangleDegree, triangleLabels]
    row: {nodeId: [SOURCE], triangleCount: [SCORE, RESULT]}
    summary: [globalTriangleCount, nodeCount]

  triangles:
    doc: Triangles lists every three nodes that are all connected with each other.
    tier: alpha
    modes: [stream]
    calendarOnly: [labelFilter]
    traits: [NEEDS_UNDIRECTED, NO_MODE_SUFFIX]
    groups: [triangleDegree, triangleLabels]
    row: {nodeA: [], nodeB: [], nodeC: []}

  localClusteringCoefficient:
    doc: The local clustering coefficient is the share of pairs of a node's neighbours that are connected.
    modes: [stream, stats, mutate, write]
    stores: property
    traits: [ROW_PER_NODE, NEEDS_UNDIRECTED, MAY_GIVE_NAN]
    options:
      triangleCountProperty: {type: nodeProperty, holds: NUMBERS, doc: the node property that holds triangle counts computed before}
    row: {nodeId: [SOURCE], localClusteringCoefficient: [SCORE, RESULT]}
    summary: [averageClusteringCoefficient, nodeCount]

  cliqueCounting:
    doc: Clique counting gives the number of fully connected sets of each size that a node is in.
    modes: [stream, stats, mutate, write]
    calendarOnly: [all]
    stores: property
    traits: [ROW_PER_NODE, NEEDS_UNDIRECTED, NEEDS_ALL_LABELS, NEEDS_NO_LOOP]
    row: {nodeId: [SOURCE], counts: [RESULT]}
    summary: [globalCount]
    lacks: [postProcessingMillis]

  modularity:
    doc: Modularity judges given communities by how much denser than chance their relationships are.
    modes: [stream, stats]
    required: [communityProperty]
    groups: [givenCommunities, weighted]
    row: {communityId: [], modularity: [SCORE]}
    summary: [modularity, communityCount, nodeCount, relationshipCount]

  conductance:
    doc: Conductance judges given communities by the share of their relationships that leave them.
    modes: [stream]
    traits: [INDEXES_BY_COMMUNITY]
    required: [communityProperty]
    groups: [givenCommunities, weighted]
    row: {community: [], conductance: [COST]}
