# The schemas mark a field as required when its Go tag lacks `omitempty`, which is not what the server enforces.
# Source: kube-apiserver 1.34.3, asked by
# tests/rules/builtin/test_against_server.py about the types in common use.

# A missing field is an error in these packages, and a warning in the others.
confirmed:
  [admissionregistration.v1, apiextensions.v1, apps.v1, autoscaling.v1, autoscaling.v2, autoscaling.v2beta2, batch.v1,
   core.v1, discovery.v1, meta.v1, networking.v1, node.v1, policy.v1, rbac.v1, scheduling.v1, storage.v1]

# Marked as required in some version, but the server has a default or takes the empty value.
optional:
  # These four are behind gates that are off by default in 1.34, and are dropped.
  ClusterTrustBundleProjection: [path]
  ContainerRestartRule: [action]
  ContainerRestartRuleOnExitCodes: [operator]
  PodCertificateProjection: [keyType, signerName]
  ControllerRevision: [revision]
  CSIDriver: [spec]
  CSINode: [spec]
  CSINodeSpec: [drivers]
  CustomResourceDefinitionVersion: [served, storage]
  EndpointSlice: [endpoints]
  ForZone: [name]
  GroupResource: [group]
  HTTPHeader: [value]
  ISCSIPersistentVolumeSource: [lun]
  ISCSIVolumeSource: [lun]
  LimitRangeSpec: [limits]
  NetworkPolicySpec: [podSelector]
  PodFailurePolicy: [rules]
  PodFailurePolicyOnPodConditionsPattern: [status]
  PreferredSchedulingTerm: [preference]
  PriorityClass: [value]
  RoleRef: [apiGroup]
  ScaleIOPersistentVolumeSource: [secretRef]
  ScaleIOVolumeSource: [secretRef]
  SleepAction: [seconds]
  StatefulSetSpec: [serviceName]
  Sysctl: [value]
  TokenRequest: [audience]
  # A claim silently drops a dataSource that has no kind.
  TypedLocalObjectReference: [kind, name]
  # An image volume is dropped in 1.34, with or without a name.
  Volume: [name]
