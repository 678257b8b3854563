# The built-in kinds of Kubernetes 1.18 to 1.37.
# Sources: the discovery documents of kube-apiserver 1.18, 1.20 to 1.25, 1.29, 1.32 and 1.34; the schemas in
# kubernetes-validate for 1.25 to 1.37; Kubernetes' Deprecated API Migration Guide for 1.16 and 1.19.
#
#   first, last  the versions that have it; absent where they are outside 1.18 to 1.37
#   off          served only with --runtime-config
#   like         an API version with the same fields, whose schema stands in
#   deprecated   the version that deprecates a kind with no newer API version, and `instead` what replaces it
apiVersions:
  v1:
    - {kinds: Binding ComponentStatus ConfigMap Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim
       Pod PodTemplate ReplicationController ResourceQuota Secret Service ServiceAccount}
    - {kinds: Endpoints, deprecated: "1.33", instead: a discovery.k8s.io/v1 EndpointSlice}
  admissionregistration.k8s.io/v1:
    - {kinds: MutatingAdmissionPolicy MutatingAdmissionPolicyBinding, first: "1.36"}
    - {kinds: MutatingWebhookConfiguration ValidatingWebhookConfiguration}
    - {kinds: ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding, first: "1.30"}
  admissionregistration.k8s.io/v1alpha1:
    - {kinds: MutatingAdmissionPolicy MutatingAdmissionPolicyBinding, first: "1.32", "off": true}
    - {kinds: ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding, first: "1.26", last: "1.31", "off": true}
  admissionregistration.k8s.io/v1beta1:
    - {kinds: MutatingAdmissionPolicy MutatingAdmissionPolicyBinding, first: "1.34", "off": true}
    - {kinds: MutatingWebhookConfiguration ValidatingWebhookConfiguration, last: "1.21"}
    - {kinds: ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding, first: "1.28", last: "1.33", "off": true}
  apiextensions.k8s.io/v1:
    - {kinds: CustomResourceDefinition}
  apiextensions.k8s.io/v1beta1:
    - {kinds: CustomResourceDefinition, last: "1.21"}
  apiregistration.k8s.io/v1:
    - {kinds: APIService}
  apiregistration.k8s.io/v1beta1:
    - {kinds: APIService, last: "1.21"}
  apps/v1:
    - {kinds: ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet}
  apps/v1beta1:
    - {kinds: ControllerRevision Deployment StatefulSet, last: "1.15"}
  apps/v1beta2:
    - {kinds: ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet, last: "1.15"}
  auditregistration.k8s.io/v1alpha1:
    - {kinds: AuditSink, last: "1.18", "off": true}
  authentication.k8s.io/v1:
    - {kinds: SelfSubjectReview, first: "1.28"}
    - {kinds: TokenReview}
  authentication.k8s.io/v1alpha1:
    - {kinds: SelfSubjectReview, first: "1.26", last: "1.31", "off": true}
  authentication.k8s.io/v1beta1:
    - {kinds: SelfSubjectReview, first: "1.27", last: "1.32", "off": true}
    - {kinds: TokenReview, last: "1.21"}
  authorization.k8s.io/v1:
    - {kinds: LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview}
  authorization.k8s.io/v1beta1:
    - {kinds: LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview,
       last: "1.21"}
  autoscaling/v1:
    - {kinds: HorizontalPodAutoscaler}
  autoscaling/v2:
    - {kinds: HorizontalPodAutoscaler, first: "1.23"}
  autoscaling/v2beta1:
    - {kinds: HorizontalPodAutoscaler, last: "1.24"}
  autoscaling/v2beta2:
    - {kinds: HorizontalPodAutoscaler, last: "1.25"}
  batch/v1:
    - {kinds: CronJob, first: "1.21"}
    - {kinds: Job}
  batch/v1beta1:
    - {kinds: CronJob, last: "1.24", like: batch/v1}
  batch/v2alpha1:
    - {kinds: CronJob, last: "1.20", "off": true, like: batch/v1}
  certificates.k8s.io/v1:
    - {kinds: CertificateSigningRequest, first: "1.19"}
    - {kinds: ClusterTrustBundle PodCertificateRequest, first: "1.37"}
  certificates.k8s.io/v1alpha1:
    - {kinds: ClusterTrustBundle, first: "1.27", last: "1.36", "off": true}
    - {kinds: PodCertificateRequest, first: "1.34", last: "1.34", "off": true}
  certificates.k8s.io/v1beta1:
    - {kinds: CertificateSigningRequest, last: "1.21"}
    - {kinds: ClusterTrustBundle, first: "1.33", "off": true}
    - {kinds: PodCertificateRequest, first: "1.35", "off": true}
  coordination.k8s.io/v1:
    - {kinds: Lease}
  coordination.k8s.io/v1alpha1:
    - {kinds: LeaseCandidate, first: "1.31", last: "1.31", "off": true}
  coordination.k8s.io/v1alpha2:
    - {kinds: LeaseCandidate, first: "1.32", "off": true}
  coordination.k8s.io/v1beta1:
    - {kinds: Lease, last: "1.21"}
    - {kinds: LeaseCandidate, first: "1.33", "off": true}
  discovery.k8s.io/v1:
    - {kinds: EndpointSlice, first: "1.21"}
  discovery.k8s.io/v1beta1:
    - {kinds: EndpointSlice, last: "1.24"}
  events.k8s.io/v1:
    - {kinds: Event, first: "1.19"}
  events.k8s.io/v1beta1:
    - {kinds: Event, last: "1.24"}
  extensions/v1beta1:
    - {kinds: Ingress, last: "1.21"}
    - {kinds: DaemonSet Deployment NetworkPolicy ReplicaSet, last: "1.15"}
    - {kinds: PodSecurityPolicy, last: "1.15", instead: Pod Security labels on namespaces}
  flowcontrol.apiserver.k8s.io/v1:
    - {kinds: FlowSchema PriorityLevelConfiguration, first: "1.29"}
  flowcontrol.apiserver.k8s.io/v1alpha1:
    - {kinds: FlowSchema PriorityLevelConfiguration, last: "1.20", "off": true}
  flowcontrol.apiserver.k8s.io/v1beta1:
    - {kinds: FlowSchema PriorityLevelConfiguration, first: "1.20", last: "1.25"}
  flowcontrol.apiserver.k8s.io/v1beta2:
    - {kinds: FlowSchema PriorityLevelConfiguration, first: "1.23", last: "1.28"}
  flowcontrol.apiserver.k8s.io/v1beta3:
    - {kinds: FlowSchema PriorityLevelConfiguration, first: "1.26", last: "1.31"}
  internal.apiserver.k8s.io/v1alpha1:
    - {kinds: StorageVersion, first: "1.20", "off": true}
  lifecycle.k8s.io/v1alpha1:
    - {kinds: Eviction EvictionRequest, first: "1.37", "off": true}
  networking.k8s.io/v1:
    - {kinds: IPAddress ServiceCIDR, first: "1.33"}
    - {kinds: Ingress IngressClass, first: "1.19"}
    - {kinds: NetworkPolicy}
  networking.k8s.io/v1alpha1:
    - {kinds: ClusterCIDR, first: "1.25", last: "1.28", "off": true}
    - {kinds: IPAddress, first: "1.27", last: "1.30", "off": true}
    - {kinds: ServiceCIDR, first: "1.29", last: "1.30", "off": true}
  networking.k8s.io/v1beta1:
    - {kinds: IPAddress ServiceCIDR, first: "1.31", last: "1.36", "off": true}
    - {kinds: Ingress IngressClass, last: "1.21"}
  node.k8s.io/v1:
    - {kinds: RuntimeClass, first: "1.20"}
  node.k8s.io/v1alpha1:
    - {kinds: RuntimeClass, last: "1.23", "off": true}
  node.k8s.io/v1beta1:
    - {kinds: RuntimeClass, last: "1.24", like: node.k8s.io/v1}
  policy/v1:
    - {kinds: PodDisruptionBudget, first: "1.21"}
  policy/v1beta1:
    - {kinds: PodDisruptionBudget, last: "1.24", like: policy/v1}
    - {kinds: PodSecurityPolicy, last: "1.24", deprecated: "1.21", instead: Pod Security labels on namespaces}
  rbac.authorization.k8s.io/v1:
    - {kinds: ClusterRole ClusterRoleBinding Role RoleBinding}
  rbac.authorization.k8s.io/v1alpha1:
    - {kinds: ClusterRole ClusterRoleBinding Role RoleBinding, last: "1.22", "off": true}
  rbac.authorization.k8s.io/v1beta1:
    - {kinds: ClusterRole ClusterRoleBinding Role RoleBinding, last: "1.21", like: rbac.authorization.k8s.io/v1}
  resource.k8s.io/v1:
    - {kinds: DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice, first: "1.34"}
    - {kinds: DeviceTaintRule, first: "1.37"}
  resource.k8s.io/v1alpha1:
    - {kinds: PodScheduling ResourceClaim ResourceClaimTemplate ResourceClass,
       first: "1.26", last: "1.26", "off": true}
  resource.k8s.io/v1alpha2:
    - {kinds: PodSchedulingContext ResourceClaim ResourceClaimTemplate ResourceClass,
       first: "1.27", last: "1.30", "off": true}
    - {kinds: ResourceClaimParameters ResourceClassParameters ResourceSlice, first: "1.30", last: "1.30", "off": true}
  resource.k8s.io/v1alpha3:
    - {kinds: DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice, first: "1.31", last: "1.33", "off": true}
    - {kinds: DeviceTaintRule, first: "1.33", "off": true}
    - {kinds: PodSchedulingContext, first: "1.31", last: "1.31", "off": true}
    - {kinds: ResourcePoolStatusRequest, first: "1.36", "off": true}
  resource.k8s.io/v1beta1:
    - {kinds: DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice, first: "1.32", "off": true}
  resource.k8s.io/v1beta2:
    - {kinds: DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice, first: "1.33", "off": true}
    - {kinds: DeviceTaintRule, first: "1.36", "off": true}
  scheduling.k8s.io/v1:
    - {kinds: PriorityClass}
  scheduling.k8s.io/v1alpha1:
    - {kinds: PriorityClass, last: "1.22", "off": true}
    - {kinds: Workload, first: "1.35", last: "1.35", "off": true}
  scheduling.k8s.io/v1alpha2:
    - {kinds: PodGroup Workload, first: "1.36", last: "1.36", "off": true}
  scheduling.k8s.io/v1alpha3:
    - {kinds: CompositePodGroup PodGroup Workload, first: "1.37", "off": true}
  scheduling.k8s.io/v1beta1:
    - {kinds: PodGroup Workload, first: "1.37", "off": true}
    - {kinds: PriorityClass, last: "1.21", like: scheduling.k8s.io/v1}
  settings.k8s.io/v1alpha1:
    - {kinds: PodPreset, last: "1.19", "off": true}
  storage.k8s.io/v1:
    - {kinds: CSIDriver CSINode StorageClass VolumeAttachment}
    - {kinds: CSIStorageCapacity, first: "1.24"}
    - {kinds: VolumeAttributesClass, first: "1.34"}
  storage.k8s.io/v1alpha1:
    - {kinds: CSIStorageCapacity, first: "1.21", last: "1.23", "off": true}
    - {kinds: VolumeAttachment, last: "1.22", "off": true}
    - {kinds: VolumeAttributesClass, first: "1.29", last: "1.34", "off": true}
  storage.k8s.io/v1beta1:
    - {kinds: CSIDriver StorageClass, last: "1.21", like: storage.k8s.io/v1}
    - {kinds: CSINode VolumeAttachment, last: "1.21"}
    - {kinds: CSIStorageCapacity, first: "1.21", last: "1.26"}
    - {kinds: VolumeAttributesClass, first: "1.31", last: "1.36", "off": true}
  storagemigration.k8s.io/v1:
    - {kinds: StorageVersionMigration, first: "1.37"}
  storagemigration.k8s.io/v1alpha1:
    - {kinds: StorageVersionMigration, first: "1.30", last: "1.34", "off": true}
  storagemigration.k8s.io/v1beta1:
    - {kinds: StorageVersionMigration, first: "1.35", "off": true}

clusterScoped:
  APIService AuditSink CSIDriver CSINode CertificateSigningRequest ClusterCIDR ClusterRole ClusterRoleBinding
  ClusterTrustBundle ComponentStatus CustomResourceDefinition DeviceClass DeviceTaintRule FlowSchema IPAddress
  IngressClass MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration Namespace Node
  PersistentVolume PodSecurityPolicy PriorityClass PriorityLevelConfiguration ResourceClass ResourcePoolStatusRequest
  ResourceSlice RuntimeClass SelfSubjectAccessReview SelfSubjectReview SelfSubjectRulesReview ServiceCIDR StorageClass
  StorageVersion StorageVersionMigration SubjectAccessReview TokenReview ValidatingAdmissionPolicy
  ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration VolumeAttachment VolumeAttributesClass

# Config files, and the bodies of requests and replies, that borrow a built-in apiVersion.
notStored: Config DeleteOptions EncryptionConfig Eviction Policy Scale Status Template TokenRequest
