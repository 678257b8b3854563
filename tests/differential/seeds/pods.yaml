apiVersion: v1
kind: Pod
metadata:
  name: containers
  namespace: default
  labels: {app: web, example.com/tier: front}
  annotations: {example.com/Note: text}
  finalizers: [example.com/hold, orphan]
  ownerReferences:
    - {apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: a1, controller: true}
    - {apiVersion: v1, kind: ConfigMap, name: web, uid: a2, controller: false}
spec:
  restartPolicy: OnFailure
  terminationGracePeriodSeconds: 20
  activeDeadlineSeconds: 600
  serviceAccountName: default
  imagePullSecrets: [{name: registry}]
  volumes:
    - {name: cache, emptyDir: {}}
    - {name: disk, persistentVolumeClaim: {claimName: disk}}
  initContainers:
    - {name: setup, image: "busybox:1.37", ports: [{containerPort: 80, hostPort: 8080}]}
    - name: proxy
      image: "envoy:1.31"
      restartPolicy: Always
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]
      startupProbe: {grpc: {port: 9000}, successThreshold: 1, terminationGracePeriodSeconds: 5}
      lifecycle: {preStop: {sleep: {seconds: 10}}}
  containers:
    - name: web
      image: "nginx:1.27"
      imagePullPolicy: IfNotPresent
      terminationMessagePolicy: File
      ports:
        - {name: http, containerPort: 80, hostPort: 8080, protocol: TCP, hostIP: 10.0.0.1}
        - {name: dns, containerPort: 53, hostPort: 8080, protocol: UDP, hostIP: 10.0.0.1}
      env:
        - {name: MODE, value: fast}
        - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
        - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
        - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi, containerName: web}}}
        - {name: CPU, valueFrom: {resourceFieldRef: {resource: requests.cpu, divisor: 1m}}}
        - {name: LEVEL, valueFrom: {configMapKeyRef: {name: web, key: level}}}
        - {name: TOKEN, valueFrom: {secretKeyRef: {name: web, key: token, optional: true}}}
      envFrom: [{prefix: WEB_, configMapRef: {name: web}}, {secretRef: {name: web}}]
      volumeMounts:
        - {name: cache, mountPath: /cache, subPath: web, mountPropagation: HostToContainer}
        - {name: cache, mountPath: /logs, subPathExpr: $(NODE), readOnly: true, recursiveReadOnly: Enabled}
      volumeDevices: [{name: disk, devicePath: /dev/xvda}]
      resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]
      livenessProbe:
        httpGet: {path: /, port: http, scheme: HTTP, httpHeaders: [{name: X-Probe, value: live}]}
        initialDelaySeconds: 5
        timeoutSeconds: 2
        periodSeconds: 10
        failureThreshold: 3
      readinessProbe: {tcpSocket: {port: 80}, successThreshold: 2}
      lifecycle: {postStart: {exec: {command: [date]}}, preStop: {httpGet: {port: 80}}}
---
apiVersion: v1
kind: Pod
metadata: {generateName: resources-}
spec:
  resources:
    requests: {cpu: "2", memory: 2Gi}
    limits: {cpu: "4", memory: 4Gi, hugepages-2Mi: 8Mi}
  resourceClaims: [{name: gpu, resourceClaimName: gpu}, {name: nic, resourceClaimTemplateName: nic}]
  initContainers:
    - {name: proxy, image: "envoy:1.31", restartPolicy: Always, resources: {limits: {cpu: 500m}}}
    - {name: setup, image: "busybox:1.37", resources: {requests: {cpu: "1"}}}
  containers:
    - name: train
      image: "train:1.0"
      resources:
        requests: {cpu: "1", memory: 1Gi, hugepages-2Mi: 4Mi, ephemeral-storage: 1Gi, example.com/card: 1}
        limits: {cpu: "2", memory: 2Gi, hugepages-2Mi: 4Mi, ephemeral-storage: 2Gi, example.com/card: 1}
        claims: [{name: gpu, request: large}, {name: nic}]
---
apiVersion: v1
kind: Pod
metadata:
  name: scheduling
  labels: {app: web, release: blue}
spec:
  nodeSelector: {disk: ssd}
  schedulingGates: [{name: example.com/quota}, {name: approval}]
  readinessGates: [{conditionType: example.com/ready}]
  tolerations:
    - {key: dedicated, operator: Equal, value: training, effect: NoSchedule}
    - {key: example.com/lost, operator: Exists, effect: NoExecute, tolerationSeconds: 60}
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: zone
      whenUnsatisfiable: DoNotSchedule
      minDomains: 2
      nodeAffinityPolicy: Honor
      nodeTaintsPolicy: Ignore
      labelSelector: {matchLabels: {app: web}}
      matchLabelKeys: [release]
    - {maxSkew: 2, topologyKey: zone, whenUnsatisfiable: ScheduleAnyway}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: zone, operator: In, values: [a, b]}, {key: cards, operator: Gt, values: ["1"]}]
            matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 10, preference: {matchExpressions: [{key: disk, operator: In, values: [ssd]}]}}
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: zone
          labelSelector: {matchExpressions: [{key: app, operator: In, values: [cache]}]}
          namespaces: [default]
          namespaceSelector: {matchLabels: {team: ml}}
          matchLabelKeys: [release]
          mismatchLabelKeys: [tenant]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 100, podAffinityTerm: {topologyKey: rack, labelSelector: {matchLabels: {app: web}}}}
  containers: [{name: web, image: "nginx:1.27"}]
---
apiVersion: v1
kind: PodTemplate
metadata: {name: security}
template:
  metadata:
    labels: {app: web}
    annotations:
      container.apparmor.security.beta.kubernetes.io/web: localhost/web
      seccomp.security.alpha.kubernetes.io/pod: runtime/default
      container.seccomp.security.alpha.kubernetes.io/web: localhost/web.json
      controller.kubernetes.io/pod-deletion-cost: "-5"
      scheduler.alpha.kubernetes.io/tolerations: '[{"operator": "Exists"}]'
  spec:
    os: {name: linux}
    hostUsers: false
    hostPID: false
    shareProcessNamespace: true
    nodeName: node-1
    serviceAccount: web
    priorityClassName: high
    priority: 5
    preemptionPolicy: Never
    runtimeClassName: kata
    overhead: {cpu: 100m}
    hostname: web
    subdomain: pods
    hostAliases: [{ip: 10.0.0.1, hostnames: [db.example.com]}]
    dnsPolicy: None
    dnsConfig: {nameservers: [10.0.0.10], searches: [example.com.], options: [{name: ndots, value: "2"}]}
    securityContext:
      runAsUser: 1000
      runAsGroup: 1000
      fsGroup: 1000
      fsGroupChangePolicy: OnRootMismatch
      supplementalGroups: [44]
      supplementalGroupsPolicy: Strict
      seLinuxChangePolicy: Recursive
      sysctls: [{name: net.core.somaxconn, value: "1024"}, {name: kernel/shmmax, value: "1"}]
      seccompProfile: {type: RuntimeDefault}
      appArmorProfile: {type: Unconfined}
    containers:
      - name: web
        image: "nginx:1.27"
        securityContext:
          runAsUser: 0
          privileged: false
          allowPrivilegeEscalation: false
          procMount: Unmasked
          capabilities: {add: [NET_ADMIN], drop: [ALL]}
          seccompProfile: {type: Localhost, localhostProfile: web.json}
          appArmorProfile: {type: Localhost, localhostProfile: web}
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostNetwork: true
  securityContext:
    windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM', gmsaCredentialSpecName: web}
  containers:
    - name: agent
      image: "agent:1.0"
      ports: [{containerPort: 80, hostPort: 80}, {containerPort: 443}]
      securityContext: {windowsOptions: {hostProcess: true, gmsaCredentialSpec: "{}"}}
