# Objects that kube-apiserver 1.34 accepts. Between them they use the types that have required fields.
apiVersion: v1
kind: Pod
metadata:
  name: a
  labels: {a: b}
  creationTimestamp: "2024-02-29T00:00:00Z"
  ownerReferences: [{apiVersion: v1, kind: ConfigMap, name: a, uid: a}]
spec:
  os: {name: linux}
  serviceAccountName: a
  hostAliases: [{ip: 10.0.0.1, hostnames: [a]}]
  readinessGates: [{conditionType: a}]
  schedulingGates: [{name: a}]
  resourceClaims: [{name: a, resourceClaimName: a}]
  securityContext:
    {sysctls: [{name: a.b, value: "1"}], seccompProfile: {type: RuntimeDefault}, appArmorProfile: {type: Unconfined}}
  topologySpreadConstraints: [{maxSkew: 1, topologyKey: a, whenUnsatisfiable: DoNotSchedule}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]
    podAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 1, podAffinityTerm: {topologyKey: a, labelSelector: {matchExpressions: [{key: a, operator: Exists}]}}}
  containers:
    - name: a
      image: a
      ports: [{containerPort: 80}]
      resources: {limits: {cpu: 500m}, claims: [{name: a}]}
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
      env:
        - {name: a, valueFrom: {configMapKeyRef: {name: a, key: a}}}
        - {name: b, valueFrom: {secretKeyRef: {name: a, key: a}}}
        - {name: c, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
        - {name: d, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
      livenessProbe: {httpGet: {port: 80, httpHeaders: [{name: a, value: a}]}}
      readinessProbe: {tcpSocket: {port: 80}}
      startupProbe: {grpc: {port: 80}}
      lifecycle: {preStop: {sleep: {seconds: 1}}}
      volumeMounts: [{name: a, mountPath: /a}]
      volumeDevices: [{name: b, devicePath: /b}]
  volumes:
    - {name: a, configMap: {name: a, items: [{key: a, path: a}]}}
    - {name: b, persistentVolumeClaim: {claimName: a}}
    - {name: c, hostPath: {path: /a}}
    - {name: d, nfs: {server: a, path: /a}}
    - {name: e, csi: {driver: a}}
    - {name: f, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: metadata.name}}]}}
    - {name: g, projected: {sources: [{serviceAccountToken: {path: a}}]}}
    - {name: h, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1}}}}}}
    - {name: i, awsElasticBlockStore: {volumeID: a}}
    - {name: j, azureDisk: {diskName: a, diskURI: "https://a"}}
    - {name: k, azureFile: {secretName: a, shareName: a}}
    - {name: l, cephfs: {monitors: [a]}}
    - {name: m, cinder: {volumeID: a}}
    - {name: nn, flexVolume: {driver: a}}
    - {name: o, gcePersistentDisk: {pdName: a}}
    - {name: p, gitRepo: {repository: a}}
    - {name: q, glusterfs: {endpoints: a, path: a}}
    - {name: r, iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a", lun: 1}}
    - {name: s, photonPersistentDisk: {pdID: a}}
    - {name: t, portworxVolume: {volumeID: a}}
    - {name: u, quobyte: {registry: "a:1", volume: a}}
    - {name: v, rbd: {monitors: [a], image: a}}
    - {name: w, scaleIO: {gateway: a, system: a, secretRef: {name: a}, volumeName: a}}
    - {name: x, vsphereVolume: {volumePath: a}}
status: {conditions: [{type: Ready, status: "True"}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: a}
spec:
  selector: {matchLabels: {a: b}}
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: a}
spec:
  selector: {matchLabels: {a: b}}
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: a}
spec:
  selector: {matchLabels: {a: b}}
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: a}
spec:
  serviceName: a
  selector: {matchLabels: {a: b}}
  template: {metadata: {labels: {a: b}}, spec: {containers: [{name: a, image: a}]}}
---
{apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: a}, revision: 1, data: {a: b}}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: a}
spec:
  schedule: "@daily"
  jobTemplate:
    spec:
      completionMode: Indexed
      completions: 1
      successPolicy: {rules: [{succeededCount: 1}]}
      podFailurePolicy:
        rules:
          - {action: Ignore, onExitCodes: {operator: In, values: [1]}}
          - {action: Ignore, onPodConditions: [{type: a, status: "True"}]}
      template: {spec: {restartPolicy: Never, containers: [{name: a, image: a}]}}
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: a}
spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}, maxReplicas: 2}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: a}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: a}
  maxReplicas: 2
  behavior: {scaleUp: {policies: [{type: Pods, value: 1, periodSeconds: 1}]}}
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: AverageValue, averageValue: 1}}}
    - {type: ContainerResource, containerResource: {name: cpu, container: a, target: {type: AverageValue, averageValue: 1}}}
    - {type: Pods, pods: {metric: {name: a}, target: {type: AverageValue, averageValue: 1}}}
    - {type: External, external: {metric: {name: a}, target: {type: Value, value: 1}}}
    - {type: Object, object: {describedObject: {kind: Pod, name: a}, metric: {name: a}, target: {type: Value, value: 1}}}
---
{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {ports: [{port: 80, targetPort: web}]}}
---
{apiVersion: v1, kind: Endpoints, metadata: {name: a}, subsets: [{addresses: [{ip: 10.0.0.1}], ports: [{port: 80}]}]}
---
{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {a: YQ==}, stringData: {b: b}}
---
{apiVersion: v1, kind: LimitRange, metadata: {name: a}, spec: {limits: [{type: Container}]}}
---
{apiVersion: v1, kind: Node, metadata: {name: a}, spec: {taints: [{key: a, effect: NoSchedule}]}}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: a}
spec: {scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: Exists}]}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: a}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1}}
  dataSourceRef: {kind: PersistentVolumeClaim, name: b}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: a}
spec: {accessModes: [ReadWriteOnce], capacity: {storage: 1}, csi: {driver: a, volumeHandle: a}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: a}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1}
  scaleIO: {gateway: a, system: a, secretRef: {name: a}, volumeName: a}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: a}
spec: {rules: [{http: {paths: [{path: /, pathType: Prefix, backend: {service: {name: a, port: {number: 80}}}}]}}]}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: {name: a}
spec: {controller: example.com/a, parameters: {kind: A, name: a}}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: a}
spec: {podSelector: {}, ingress: [{from: [{ipBlock: {cidr: 10.0.0.0/8}}]}]}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: a}
addressType: IPv4
endpoints: [{addresses: [10.0.0.1], hints: {forZones: [{name: a}]}}]
---
{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: a}, spec: {minAvailable: 1}}
---
{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: a}, handler: a}
---
{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: a}, value: 1}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: a}
rules: [{verbs: [get], apiGroups: [""], resources: [pods]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: a}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: a}
subjects: [{kind: User, name: a}]
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: a}
provisioner: a
allowedTopologies: [{matchLabelExpressions: [{key: a, values: [a]}]}]
---
{apiVersion: storage.k8s.io/v1, kind: CSIDriver, metadata: {name: a}, spec: {tokenRequests: [{audience: a}]}}
---
{apiVersion: storage.k8s.io/v1, kind: CSINode, metadata: {name: a}, spec: {drivers: [{name: a, nodeID: a}]}}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: a}
webhooks:
  - name: a.example.com
    sideEffects: None
    admissionReviewVersions: [v1]
    clientConfig: {service: {name: a, namespace: a}}
    matchConditions: [{name: a, expression: "true"}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: a}
spec:
  matchConstraints: {resourceRules: [{apiGroups: [a], apiVersions: [v1], operations: [CREATE], resources: [a]}]}
  variables: [{name: a, expression: "1"}]
  validations: [{expression: "true"}]
  auditAnnotations: [{key: a, valueExpression: "'a'"}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: as.example.com}
spec:
  group: example.com
  scope: Cluster
  names: {plural: as, kind: A}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns: [{name: a, type: string, jsonPath: .a}]
      subresources: {scale: {specReplicasPath: .spec.a, statusReplicasPath: .status.a}}
      schema: {openAPIV3Schema: {type: object, x-kubernetes-validations: [{rule: "true"}]}}
    - {name: v2, served: true, storage: false, schema: {openAPIV3Schema: {type: object}}}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: a}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: a}
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: a}
webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], clientConfig: {url: "https://a.invalid"}}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: a}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1}
  local: {path: /a}
  nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: a}
spec:
  accessModes: [ReadWriteOnce]
  capacity: {storage: 1}
  iscsi: {targetPortal: a, iqn: "iqn.2001-04.com.example:a", lun: 1}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: a}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 1}}
  dataSource: {kind: PersistentVolumeClaim, name: b}
