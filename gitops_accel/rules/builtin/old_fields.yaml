# How the types of Kubernetes 1.18 to 1.24 differ from those of 1.25, the oldest with a schema.
# Source: /openapi/v2 of kube-apiserver 1.18 and 1.20 to 1.24. 1.19 is allowed the fields of both its neighbours.

# The first version that has each field.
first:
  apps.v1.RollingUpdateDaemonSet: {maxSurge: "1.21"}
  apps.v1.RollingUpdateStatefulSetStrategy: {maxUnavailable: "1.24"}
  apps.v1.StatefulSetSpec: {minReadySeconds: "1.22", persistentVolumeClaimRetentionPolicy: "1.23"}
  apps.v1.StatefulSetStatus: {availableReplicas: "1.22"}
  autoscaling.v2beta2.MetricSpec: {containerResource: "1.19"}
  autoscaling.v2beta2.MetricStatus: {containerResource: "1.19"}
  batch.v1.CronJobSpec: {timeZone: "1.24"}
  batch.v1.JobSpec: {completionMode: "1.21", podFailurePolicy: "1.25", suspend: "1.21"}
  batch.v1.JobStatus: {completedIndexes: "1.21", ready: "1.23", uncountedTerminatedPods: "1.22"}
  certificates.v1.CertificateSigningRequestSpec: {expirationSeconds: "1.22"}
  core.v1.CSIPersistentVolumeSource: {nodeExpandSecretRef: "1.25"}
  core.v1.LoadBalancerIngress: {ports: "1.19"}
  core.v1.PersistentVolumeClaimSpec: {dataSourceRef: "1.22"}
  core.v1.PersistentVolumeClaimStatus: {allocatedResources: "1.23", resizeStatus: "1.23"}
  core.v1.PodAffinityTerm: {namespaceSelector: "1.21"}
  core.v1.PodSecurityContext: {seccompProfile: "1.19"}
  core.v1.PodSpec: {hostUsers: "1.25", os: "1.23", setHostnameAsFQDN: "1.19"}
  core.v1.Probe: {grpc: "1.23", terminationGracePeriodSeconds: "1.21"}
  core.v1.SecurityContext: {seccompProfile: "1.19"}
  core.v1.ServiceSpec: {allocateLoadBalancerNodePorts: "1.19", clusterIPs: "1.19", internalTrafficPolicy: "1.21",
    ipFamilies: "1.19", ipFamilyPolicy: "1.19", loadBalancerClass: "1.21"}
  core.v1.ServiceStatus: {conditions: "1.19"}
  core.v1.TopologySpreadConstraint: {matchLabelKeys: "1.25", minDomains: "1.24", nodeAffinityPolicy: "1.25",
    nodeTaintsPolicy: "1.25"}
  core.v1.Volume: {ephemeral: "1.19"}
  core.v1.WindowsSecurityContextOptions: {hostProcess: "1.22"}
  networking.v1.NetworkPolicy: {status: "1.24"}
  networking.v1.NetworkPolicyPort: {endPort: "1.21"}
  storage.v1.CSIDriverSpec: {fsGroupPolicy: "1.19", requiresRepublish: "1.19", seLinuxMount: "1.25",
    storageCapacity: "1.19", tokenRequests: "1.19"}
  apiextensions.v1.CustomResourceDefinitionVersion: {deprecated: "1.19", deprecationWarning: "1.19"}
  apiextensions.v1.JSONSchemaProps: {x-kubernetes-validations: "1.23"}
  meta.v1.ManagedFieldsEntry: {subresource: "1.22"}

# The last version that has each field.
last:
  core.v1.EphemeralVolumeSource: {readOnly: "1.20"}
  core.v1.EventSeries: {state: "1.19"}
  core.v1.ServiceSpec: {ipFamily: "1.19", topologyKeys: "1.21"}
  meta.v1.ObjectMeta: {clusterName: "1.24"}
