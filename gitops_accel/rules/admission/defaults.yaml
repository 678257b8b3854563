# How the API server's copy of an object differs from the manifest, by Go type.
# Sources: kubernetes/kubernetes pkg/apis/core/v1/defaults.go, and the dry-run answers of kube-apiserver 1.34, with
# which `python -m benchmarks.admission_differential defaults` compares all this.

# Values for unset fields. `{}` is a struct that is always printed. Those that hang on other fields are in stored.py.
defaults:
  core.v1.Container: {resources: {}, terminationMessagePath: /dev/termination-log, terminationMessagePolicy: File}
  core.v1.ContainerPort: &tcp {protocol: TCP}
  core.v1.PodSpec:
    {dnsPolicy: ClusterFirst, restartPolicy: Always, schedulerName: default-scheduler, securityContext: {},
     terminationGracePeriodSeconds: 30}
  core.v1.PodTemplateSpec: &template {metadata: {}, spec: {}}
  core.v1.PersistentVolumeClaimTemplate: *template
  core.v1.Probe: {timeoutSeconds: 1, periodSeconds: 10, successThreshold: 1, failureThreshold: 3}
  core.v1.HTTPGetAction: {path: /, scheme: HTTP}
  core.v1.GRPCAction: {service: ""}
  core.v1.ObjectFieldSelector: {apiVersion: v1}
  core.v1.ResourceFieldSelector: {divisor: "0"}
  core.v1.FileKeySelector: {optional: false}
  core.v1.HostPathVolumeSource: {type: ""}
  core.v1.SecretVolumeSource: &mode {defaultMode: 420}
  core.v1.ConfigMapVolumeSource: *mode
  core.v1.DownwardAPIVolumeSource: *mode
  core.v1.ProjectedVolumeSource: *mode
  core.v1.ServiceAccountTokenProjection: {expirationSeconds: 3600}
  core.v1.ISCSIVolumeSource: &iscsi {iscsiInterface: default}
  core.v1.ISCSIPersistentVolumeSource: *iscsi
  core.v1.RBDVolumeSource: &rbd {pool: rbd, user: admin, keyring: /etc/ceph/keyring}
  core.v1.RBDPersistentVolumeSource: *rbd
  core.v1.ScaleIOVolumeSource: &scale-io {storageMode: ThinProvisioned, fsType: xfs}
  core.v1.ScaleIOPersistentVolumeSource: *scale-io
  core.v1.AzureDiskVolumeSource: {cachingMode: ReadWrite, fsType: ext4, readOnly: false, kind: Shared}
  core.v1.PersistentVolumeClaimSpec: {volumeMode: Filesystem}
  core.v1.PersistentVolumeSpec: {volumeMode: Filesystem, persistentVolumeReclaimPolicy: Retain}
  core.v1.ReplicationControllerSpec: {replicas: 1}
  core.v1.Secret: {type: Opaque}
  core.v1.Namespace: &spec {spec: {}}
  core.v1.Node: *spec
  core.v1.ResourceQuota: *spec
  core.v1.LimitRange: *spec
  core.v1.ServiceSpec: {type: ClusterIP, sessionAffinity: None}
  core.v1.ServicePort: *tcp
  core.v1.EndpointPort: *tcp
  core.v1.ClientIPConfig: {timeoutSeconds: 10800}
  apps.v1.DeploymentSpec: {replicas: 1, revisionHistoryLimit: 10, progressDeadlineSeconds: 600, strategy: {}}
  apps.v1.DeploymentStrategy: &rolling {type: RollingUpdate}
  apps.v1.RollingUpdateDeployment: {maxSurge: 25%, maxUnavailable: 25%}
  apps.v1.DaemonSetSpec: {revisionHistoryLimit: 10, updateStrategy: {}}
  apps.v1.DaemonSetUpdateStrategy: *rolling
  apps.v1.RollingUpdateDaemonSet: {maxSurge: 0, maxUnavailable: 1}
  apps.v1.ReplicaSetSpec: {replicas: 1}
  apps.v1.StatefulSetSpec:
    {replicas: 1, revisionHistoryLimit: 10, podManagementPolicy: OrderedReady, serviceName: "", updateStrategy: {},
     persistentVolumeClaimRetentionPolicy: {}}
  apps.v1.RollingUpdateStatefulSetStrategy: {partition: 0}
  apps.v1.StatefulSetPersistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Retain}
  batch.v1.CronJobSpec: {concurrencyPolicy: Allow, suspend: false, successfulJobsHistoryLimit: 3, failedJobsHistoryLimit: 1}
  batch.v1.JobTemplateSpec: *template
  autoscaling.v1.HorizontalPodAutoscalerSpec: {minReplicas: 1}
  autoscaling.v2.HorizontalPodAutoscalerSpec:
    minReplicas: 1
    metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 80}}}]
  networking.v1.NetworkPolicyPort: *tcp
  networking.v1.NetworkPolicySpec: {podSelector: {}}
  networking.v1.IngressClassParametersReference: {scope: Cluster}
  discovery.v1.EndpointPort: {name: "", protocol: TCP}
  discovery.v1.Endpoint: {conditions: {}}
  rbac.v1.RoleRef: {apiGroup: rbac.authorization.k8s.io}
  scheduling.v1.PriorityClass: {preemptionPolicy: PreemptLowerPriority, value: 0}
  storage.v1.StorageClass: {reclaimPolicy: Delete, volumeBindingMode: Immediate}
  resource.v1.ExactDeviceRequest: &exact {allocationMode: ExactCount}
  resource.v1.DeviceSubRequest: *exact
  resource.v1.DeviceToleration: {operator: Equal}
  resource.v1.ResourceClaimTemplateSpec: *template

# For each field, the others of its struct from which stored.py, a controller or a plugin works out its value. A struct
# that has code in stored.py, and is not here, is taken whole.
inputs:
  core.v1.Pod: {}
  core.v1.PodSpec:
    containers: &container [hostNetwork, automountServiceAccountToken]
    initContainers: *container
    volumes: [containers, initContainers, automountServiceAccountToken]
    tolerations: [hostNetwork]
    serviceAccount: [serviceAccountName]
    serviceAccountName: [serviceAccount]
  apps.v1.StatefulSetSpec: {}

# Fields that are left out when they are false or 0. Any other keeps such a value.
droppedZeros:
  core.v1.PodSpec: [hostNetwork, hostPID, hostIPC]
  core.v1.Container: [stdin, stdinOnce, tty]
  core.v1.ContainerPort: [hostPort]
  core.v1.Probe: [initialDelaySeconds, timeoutSeconds, periodSeconds, successThreshold, failureThreshold]
  core.v1.GCEPersistentDiskVolumeSource: [partition]
  core.v1.AWSElasticBlockStoreVolumeSource: [partition]
  core.v1.ServiceSpec: [publishNotReadyAddresses, healthCheckNodePort]
  core.v1.ServicePort: [nodePort, targetPort]
  core.v1.NodeSpec: [unschedulable]
  core.v1.ReplicationControllerSpec: &ready [minReadySeconds]
  apps.v1.DeploymentSpec: [minReadySeconds, paused]
  apps.v1.DaemonSetSpec: *ready
  apps.v1.ReplicaSetSpec: *ready
  apps.v1.StatefulSetSpec: *ready
  scheduling.v1.PriorityClass: [globalDefault]

# `readOnly: false` is left out too, but for these.
keptReadOnly: [core.v1.CSIVolumeSource, core.v1.AzureDiskVolumeSource]

# Optional fields that are kept when they are the empty string.
keptBlanks: [storageClassName, volumeAttributesClassName, runtimeClassName, ingressClassName]

# The kinds that all this covers, each with the fields that hang on the cluster or that are not worked out here.
kinds:
  Pod: []
  PodTemplate: []
  ReplicationController: []
  ConfigMap: []
  Secret: []
  ServiceAccount: []
  Namespace: []
  Endpoints: []
  LimitRange: []
  ResourceQuota: []
  PersistentVolume: [finalizers]
  PersistentVolumeClaim: [storageClassName, finalizers, dataSource, dataSourceRef]
  Service: [clusterIP, clusterIPs, ipFamilies, ipFamilyPolicy, nodePort, healthCheckNodePort]
  apps/Deployment: []
  apps/DaemonSet: [deprecated.daemonset.template.generation]
  apps/ReplicaSet: []
  apps/StatefulSet: [maxUnavailable]
  batch/Job: [selector, controller-uid, batch.kubernetes.io/controller-uid]
  batch/CronJob: []
  autoscaling/HorizontalPodAutoscaler:
    [behavior, targetCPUUtilizationPercentage, autoscaling.alpha.kubernetes.io/conditions,
     autoscaling.alpha.kubernetes.io/current-metrics]
  discovery.k8s.io/EndpointSlice: []
  networking.k8s.io/Ingress: [ingressClassName]
  networking.k8s.io/IngressClass: []
  networking.k8s.io/NetworkPolicy: []
  node.k8s.io/RuntimeClass: []
  policy/PodDisruptionBudget: []
  rbac.authorization.k8s.io/Role: []
  rbac.authorization.k8s.io/ClusterRole: []
  rbac.authorization.k8s.io/RoleBinding: []
  rbac.authorization.k8s.io/ClusterRoleBinding: []
  resource.k8s.io/ResourceClaim: []
  resource.k8s.io/ResourceClaimTemplate: []
  scheduling.k8s.io/PriorityClass: []
  storage.k8s.io/StorageClass: []

# What the controllers of built-in kinds give their pods, as kube-controller-manager 1.34 does. The values of `labels`,
# and of the fields in `unknown`, cannot be foretold.
controllers:
  apps/Deployment: {owner: [apps/v1, ReplicaSet], labels: [pod-template-hash]}
  apps/ReplicaSet: {owner: [apps/v1, ReplicaSet]}
  ReplicationController: {owner: [v1, ReplicationController]}
  apps/StatefulSet:
    owner: [apps/v1, StatefulSet]
    labels: [controller-revision-hash, statefulset.kubernetes.io/pod-name, apps.kubernetes.io/pod-index]
    unknown: [hostname, subdomain]
  apps/DaemonSet:
    owner: [apps/v1, DaemonSet]
    labels: [controller-revision-hash, pod-template-generation]
    unknown: [affinity, nodeAffinity]
    tolerations:
      - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}
      - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}
      - {key: node.kubernetes.io/disk-pressure, operator: Exists, effect: NoSchedule}
      - {key: node.kubernetes.io/memory-pressure, operator: Exists, effect: NoSchedule}
      - {key: node.kubernetes.io/pid-pressure, operator: Exists, effect: NoSchedule}
      - {key: node.kubernetes.io/unschedulable, operator: Exists, effect: NoSchedule}
    hostNetworkTolerations: [{key: node.kubernetes.io/network-unavailable, operator: Exists, effect: NoSchedule}]
  batch/Job: &job
    owner: [batch/v1, Job]
    labels: [job-name, batch.kubernetes.io/job-name, controller-uid, batch.kubernetes.io/controller-uid]
    unknown: [finalizers, hostname, JOB_COMPLETION_INDEX, batch.kubernetes.io/job-completion-index]
  batch/CronJob: *job

# The volume that the ServiceAccount plugin gives a pod, and its mount in each container.
tokenVolume:
  name: kube-api-access-xxxxx
  projected:
    sources:
      - serviceAccountToken: {expirationSeconds: 3607, path: token}
      - configMap: {name: kube-root-ca.crt, items: [{key: ca.crt, path: ca.crt}]}
      - downwardAPI: {items: [{path: namespace, fieldRef: {fieldPath: metadata.namespace}}]}
tokenMount: {name: kube-api-access-xxxxx, readOnly: true, mountPath: /var/run/secrets/kubernetes.io/serviceaccount}
