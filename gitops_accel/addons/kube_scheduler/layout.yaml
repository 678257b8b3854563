# Source: kubernetes/kube-scheduler, config/*/types.go, held against the releases that facts.yaml lists under `sources`.
# A field is a type, or [type, limits]. `T[]` is a list. Limits: `formats`, and the releases `first` and `last`.
types:
  KubeSchedulerConfiguration:
    apiVersion: string
    kind: string
    parallelism: positive
    leaderElection: LeaderElection
    clientConnection: ClientConnection
    healthzBindAddress: [string, {formats: [v1beta1, v1beta2]}]
    metricsBindAddress: [string, {formats: [v1beta1, v1beta2]}]
    enableProfiling: boolean
    enableContentionProfiling: boolean
    percentageOfNodesToScore: percent
    podInitialBackoffSeconds: positive
    podMaxBackoffSeconds: positive
    profiles: Profile[]
    extenders: Extender[]
    delayCacheUntilActive: [boolean, {formats: [v1], first: "1.26"}]
    algorithmSource: [any, {formats: []}]
    disablePreemption: [any, {formats: []}]
    bindTimeoutSeconds: [any, {formats: []}]
  LeaderElection: {leaderElect: boolean, leaseDuration: duration, renewDeadline: duration, retryPeriod: duration,
    resourceLock: string, resourceName: string, resourceNamespace: string}
  ClientConnection: {kubeconfig: string, acceptContentTypes: string, contentType: string, qps: number, burst: integer}
  Profile:
    schedulerName: string
    percentageOfNodesToScore: [percent, {formats: [v1], first: "1.26"}]
    plugins: Plugins
    pluginConfig: PluginConfig[]
  Plugins:
    preEnqueue: [PluginSet, {first: "1.26"}]
    multiPoint: [PluginSet, {first: "1.23", formats: [v1beta2, v1beta3, v1]}]
    queueSort: PluginSet
    preFilter: PluginSet
    filter: PluginSet
    postFilter: PluginSet
    preScore: PluginSet
    score: PluginSet
    reserve: PluginSet
    permit: PluginSet
    preBind: PluginSet
    bind: PluginSet
    postBind: PluginSet
  PluginSet: {enabled: "Plugin[]", disabled: "Plugin[]"}
  Plugin: {name: string, weight: integer}
  PluginConfig: {name: string, args: any}
  Extender: {urlPrefix: string, filterVerb: string, preemptVerb: string, prioritizeVerb: string, bindVerb: string,
    weight: integer, enableHTTPS: boolean, tlsConfig: TLS, httpTimeout: duration, nodeCacheCapable: boolean,
    managedResources: "ManagedResource[]", ignorable: boolean}
  TLS: {insecure: boolean, serverName: string, certFile: string, keyFile: string, caFile: string, certData: any,
    keyData: any, caData: any}
  ManagedResource: {name: string, ignoredByScheduler: boolean}

  Policy: {apiVersion: string, kind: string, predicates: "Predicate[]", priorities: "Priority[]",
    extenders: "PolicyExtender[]", hardPodAffinitySymmetricWeight: integer, alwaysCheckAllPredicates: boolean}
  Predicate: {name: string, argument: any}
  Priority: {name: string, weight: integer, argument: any}
  PolicyExtender: {urlPrefix: string, filterVerb: string, preemptVerb: string, prioritizeVerb: string, bindVerb: string,
    weight: integer, enableHttps: boolean, tlsConfig: TLS, httpTimeout: integer, nodeCacheCapable: boolean,
    managedResources: "ManagedResource[]", ignorable: boolean}

  NodeResourcesFitArgs: {ignoredResources: "string[]", ignoredResourceGroups: "string[]", scoringStrategy: ScoringStrategy}
  ScoringStrategy: {type: strategy, resources: "Resource[]", requestedToCapacityRatio: Ratio}
  Resource: {name: string, weight: integer}
  Ratio: {shape: "Point[]"}
  Point: {utilization: integer, score: integer}
  NodeResourcesBalancedAllocationArgs: {resources: "Resource[]"}
  DefaultPreemptionArgs: {minCandidateNodesPercentage: percent, minCandidateNodesAbsolute: integer}
  InterPodAffinityArgs:
    hardPodAffinityWeight: percent
    ignorePreferredTermsOfExistingPods: [boolean, {first: "1.26"}]
  NodeAffinityArgs: {addedAffinity: any}
  PodTopologySpreadArgs: {defaultConstraints: "any[]", defaultingType: string}
  VolumeBindingArgs: {bindTimeoutSeconds: integer, shape: "Point[]"}

scalars:
  any: {}
  string: {type: string}
  boolean: {type: boolean}
  integer: {type: integer}
  number: {type: number}
  positive: {type: integer, minimum: 1}
  percent: {type: integer, minimum: 0, maximum: 100}
  strategy: {enum: [LeastAllocated, MostAllocated, RequestedToCapacityRatio]}
  duration:
    type: string
    pattern: '^[+-]?(0|(([0-9]+\.?[0-9]*|\.[0-9]+)(ns|us|µs|μs|ms|s|m|h))+)$'
    patternErrorMessage: a duration with a unit, such as 30s

plugins: [DefaultBinder, DefaultPreemption, DynamicResources, ImageLocality, InterPodAffinity, NodeAffinity, NodeName,
  NodePorts, NodeResourcesBalancedAllocation, NodeResourcesFit, NodeUnschedulable, NodeVolumeLimits, PodTopologySpread,
  PrioritySort, SchedulingGates, TaintToleration, VolumeBinding, VolumeRestrictions, VolumeZone]
# Where each plugin that is gone can still be enabled, and what took its place.
gonePlugins:
  NodeResourcesLeastAllocated: {formats: [v1beta1], instead: NodeResourcesFit with scoringStrategy.type LeastAllocated}
  NodeResourcesMostAllocated: {formats: [v1beta1], instead: NodeResourcesFit with scoringStrategy.type MostAllocated}
  RequestedToCapacityRatio: {formats: [v1beta1], instead: NodeResourcesFit with scoringStrategy.type RequestedToCapacityRatio}
  NodeLabel: {formats: [v1beta1], instead: NodeAffinity}
  ServiceAffinity: {formats: [v1beta1], instead: InterPodAffinity}
  NodePreferAvoidPods: {formats: [v1beta1], instead: taints}
  SelectorSpread: {formats: [v1beta1, v1beta2, v1beta3], instead: PodTopologySpread}
  EBSLimits: {last: "1.30", instead: NodeVolumeLimits}
  GCEPDLimits: {last: "1.30", instead: NodeVolumeLimits}
  AzureDiskLimits: {last: "1.30", instead: NodeVolumeLimits}
  CinderLimits: {last: "1.30", instead: NodeVolumeLimits}
# The last release that may take each lock other than leases.
resourceLocks: {endpoints: "1.23", configmaps: "1.23", endpointsleases: "1.28", configmapsleases: "1.28"}
