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
