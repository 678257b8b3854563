extender-url:
  summary: An extender's urlPrefix cannot be called.
  why: >-
    kube-scheduler loads any text as urlPrefix and appends the verb to it. A placeholder, a missing scheme or a bad port
    shows only when a pod that needs the extender stays Pending. A URL that ends in its verb, or a Service name in the
    config of a static pod, is a warning.
  source: kubernetes/kube-scheduler, tag v0.34.0, config/v1/types.go
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    extenders:
      - urlPrefix: http://[hostname]:8888/scheduler
        filterVerb: filter
  fix: {"[hostname]": 127.0.0.1}

extender-conflict:
  summary: Two extenders both bind, or manage the same resource.
  why: kube-scheduler refuses such a config and exits.
  source: kubernetes/kube-scheduler, tag v0.34.0, config/v1/types.go; confirmed on kube-scheduler 1.34
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    extenders:
      - {urlPrefix: "http://127.0.0.1:8001", bindVerb: bind}
      - {urlPrefix: "http://127.0.0.1:8002", bindVerb: assign}
  fix: {"bindVerb: assign": "filterVerb: filter"}

extender-policy-field:
  summary: An extender in a KubeSchedulerConfiguration has a field from the Policy format.
  why: >-
    An entry copied from a Policy file brings along enableHttps, and sometimes apiVersion. A KubeSchedulerConfiguration
    is decoded strictly, so the scheduler exits.
  source: kubernetes/kube-scheduler, tag v0.34.0, config/v1/types.go; confirmed on kube-scheduler 1.34
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    extenders:
      - urlPrefix: http://127.0.0.1:8888
        filterVerb: filter
        enableHttps: false
  fix: {enableHttps: enableHTTPS}

scheduler-config-version:
  summary: This release of kube-scheduler does not read this format.
  why: >-
    Policy ended with 1.22, and each version of KubeSchedulerConfiguration is read by a few releases only. A plain file is
    judged by the cluster's version, and a ConfigMap by the image of the scheduler that mounts it. If that scheduler is not
    among the files, the finding is a warning.
  source: kubernetes/kube-scheduler, tags v0.18.0 to v0.34.0, config/*/types.go
  kubeVersion: "1.29"
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1beta3
    kind: KubeSchedulerConfiguration
  fix: {v1beta3: v1}

scheduler-flag-removed:
  summary: kube-scheduler is given a flag that its release lacks.
  why: The Policy flags were removed in 1.23, and others before and since. An unknown flag stops the scheduler. The release is read from the image's tag.
  source: kubernetes/kubernetes, release notes of 1.23
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: kube-scheduler, namespace: kube-system}
    spec:
      containers:
        - name: kube-scheduler
          image: registry.k8s.io/kube-scheduler:v1.24.3
          command: [kube-scheduler, --policy-config-file=/etc/kubernetes/policy.json]
  fix: {--policy-config-file=/etc/kubernetes/policy.json: --config=/etc/kubernetes/scheduler-config.yaml}

extender-resource-unmanaged:
  summary: A resource that no node advertises must be left to an extender by the pod's scheduler.
  why: >-
    HAMi's memory and core names exist only for its extender. Unless the scheduler's config lists one with
    ignoredByScheduler, the scheduler looks for it on the nodes and the pod stays Pending.
  source: https://github.com/Project-HAMi/HAMi/issues/927; Project-HAMi/HAMi v2.10.0, charts/hami
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      schedulerName: hami-scheduler
      containers:
        - name: main
          image: registry.example.com/train:1.0
          resources:
            limits: {nvidia.com/gpu: 1, nvidia.com/gpumem: 3000}
    ---
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{schedulerName: hami-scheduler}]
    extenders:
      - urlPrefix: https://127.0.0.1:443
        filterVerb: filter
        managedResources:
          - {name: nvidia.com/gpumem, ignoredByScheduler: false}
  fix: {"ignoredByScheduler: false": "ignoredByScheduler: true"}
  nodes: |
    apiVersion: v1
    kind: Node
    metadata: {name: gpu-1}
    status:
      allocatable: {cpu: "8", memory: 32Gi, pods: "110", nvidia.com/gpu: "10"}

scheduler-config-field:
  summary: A scheduler config has a key that its format lacks.
  why: >-
    The config is decoded strictly, so a misspelt or misplaced key stops the scheduler. In a Policy's extenders such a key is ignored, which is a warning.
  source: kubernetes/kube-scheduler, tag v0.34.0, config/v1/types.go; confirmed on kube-scheduler 1.34
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    schedulerName: gpu
  fix: {"schedulerName: gpu": "profiles: [{schedulerName: gpu}]"}

scheduler-config-value:
  summary: A value in a scheduler config has the wrong type or is out of range.
  why: >-
    kube-scheduler refuses such a config and exits.
  source: kubernetes/kube-scheduler, tag v0.34.0, config/v1/types.go; confirmed on kube-scheduler 1.34
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    leaderElection: {leaseDuration: 15}
  fix: {"15": 15s}

scheduler-profile:
  summary: A profile has no name, repeats a name or a plugin, or sorts the queue unlike the others.
  why: >-
    kube-scheduler refuses such a config and exits.
  source: kubernetes/kube-scheduler, tag v0.34.0, config/v1/types.go; confirmed on kube-scheduler 1.34
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles: [{schedulerName: gpu}, {plugins: {}}]
  fix: {"plugins: {}": "schedulerName: cpu"}

scheduler-plugin:
  summary: A profile names a plugin that the scheduler lacks.
  why: >-
    Enabling a plugin that is gone or unknown stops the scheduler. Disabling or configuring a misspelt one has no effect.
  source: kubernetes/kube-scheduler, tag v0.34.0, config/v1/types.go; confirmed on kube-scheduler 1.34
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    profiles:
      - plugins: {score: {enabled: [{name: SelectorSpread}]}}
  fix: {SelectorSpread: PodTopologySpread}

scheduler-flag-unknown:
  summary: kube-scheduler is given a flag that is misspelt, malformed or too new.
  why: >-
    An unknown flag stops the scheduler. The release is read from the image's tag, or from kubeadm's kubernetesVersion.
  source: kube-scheduler 1.18 to 1.34, run with each flag
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: scheduler}
    spec:
      containers:
        - name: scheduler
          image: registry.k8s.io/kube-scheduler:v1.34.3
          command: [kube-scheduler, --leader-elct=false]
  fix: {elct: elect}

scheduler-config-reference:
  summary: The path in --config does not lead to a ConfigMap's key.
  why: >-
    The scheduler exits when it cannot open its config. A ConfigMap that is not among the files may be in the cluster, so a near miss of its name or namespace is a warning.
  source: kube-scheduler 1.34, run with --config
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: scheduler}
    spec:
      containers:
        - name: scheduler
          image: registry.k8s.io/kube-scheduler:v1.34.3
          command: [kube-scheduler, --config=/etc/config/config.yaml]
          volumeMounts: [{name: config, mountPath: /etc/scheduler}]
      volumes: [{name: config, configMap: {name: scheduler}}]
  fix: {/etc/config/: /etc/scheduler/}

extender-service:
  summary: An extender's URL does not match its Service.
  why: >-
    The scheduler starts all the same, and pods that need the extender stay Pending. A Service's name answers on its port, not on its targetPort or nodePort.
  source: kubernetes/api, core/v1/types.go, ServicePort
  wrong: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    extenders: [{urlPrefix: "http://extender.gpu.svc:8080", filterVerb: filter}]
    ---
    apiVersion: v1
    kind: Service
    metadata: {name: extender, namespace: gpu}
    spec: {ports: [{port: 80, targetPort: 8080}]}
  fix: {"svc:8080": "svc:80"}
