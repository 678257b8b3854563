neuron-instance-type:
  summary: A Neuron pool's devices and cores are unknown, or contradict its instance type.
  why: What a node advertises follows from its type. For a type outside the table, and for the cores of trn2, the pool must say.
  source: aws/karpenter-provider-aws v1.14.1, website/content/en/preview/reference/instance-types.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    pools:
      serve: {accelerator: neuron, nodes: 1, instanceType: inf2.24xlarge, devices: 12}
  fix: {", devices: 12": ""}

neuron-device-count:
  summary: A container asks for a number of Trainium devices that cannot be connected.
  why: >-
    On trn1.32xlarge and trn1n.32xlarge the scheduler extension gives 1, 4, 8 or 16 devices, and leaves other pods Pending.
    It is a warning where the pod's scheduler is not known to consult the extension.
  source: aws-neuron/aws-neuron-sdk v2.32.0, deploy/infrastructure/scheduler.rst
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      schedulerName: my-scheduler
      nodeSelector: {node.kubernetes.io/instance-type: trn1.32xlarge}
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {aws.amazon.com/neuron: 2}}
  fix: {"neuron: 2": "neuron: 4"}

neuron-needs-scheduler:
  summary: A container takes several of a node's devices or cores, but not all, through the default scheduler.
  why: >-
    Only the scheduler extension picks devices that are connected. One or all is always valid. The default scheduler may have been
    given the extender unseen, so this is a warning.
  source: aws-neuron/aws-neuron-sdk v2.32.0, deploy/infrastructure/scheduler.rst
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      nodeSelector: {node.kubernetes.io/instance-type: inf2.24xlarge}
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {aws.amazon.com/neuron: 2}}
  fix: {"  nodeSelector": "  schedulerName: my-scheduler\n  nodeSelector"}

neuron-scheduler-name:
  summary: The name given for the Neuron scheduler is not one that the chart runs.
  why: >-
    The chart's scheduler is off by default, and pods that name it stay Pending with no event. The extender's own name is not a
    scheduler's. In a spec, the second scheduler cannot take the default one's name.
  source: aws-neuron/neuron-helm-charts, commit ff0d607d9c, values.yaml
  wrong: |
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    metadata: {name: neuron, namespace: kube-system}
    spec:
      chart: oci://public.ecr.aws/neuron/neuron-helm-chart
      version: 1.11.0
      valuesContent: |
        scheduler: {enabled: false}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      schedulerName: my-scheduler
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {aws.amazon.com/neuron: 1}}
  fix: {"enabled: false": "enabled: true"}

neuron-scheduler-skew:
  summary: The chart's kube-scheduler is too old or too new for the cluster.
  why: The chart pins kube-scheduler 1.31. Kubernetes supports a scheduler of the API server's version, or one older.
  source: aws-neuron/neuron-helm-charts, commit ff0d607d9c, values.yaml; Kubernetes' version skew policy
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.30"
    delivery: {tool: helm}
    accelerators:
      neuron: {scheduler: true}
    pools:
      serve: {accelerator: neuron, nodes: 1, instanceType: inf2.24xlarge}
  fix: {"1.30": "1.31"}

neuron-retired-resource:
  summary: A pod requests aws.amazon.com/neurondevice.
  why: The current plugin lists only neuron and neuroncore. Older ones advertised this name too, so without a cluster model it is a warning.
  source: aws-neuron/aws-neuron-sdk v2.32.0, deploy/includes/k8s-neuron-device-plugin.rst
  wrong: |
    apiVersion: v1
    kind: Pod
    metadata: {name: serve}
    spec:
      restartPolicy: Never
      containers:
        - name: serve
          image: registry.example.com/serve:1.0
          resources: {limits: {aws.amazon.com/neurondevice: 1}}
  fix: {"neurondevice": "neuron"}

neuron-chart-switches:
  summary: The Neuron chart's values turn on parts that it refuses together.
  why: >-
    The scheduler needs the device plugin, excludes the DRA driver and has one mode at a time. The UltraServer operator needs the
    DRA driver. On another version than 1.11.0 this is a warning.
  source: aws-neuron/neuron-helm-charts, commit f3bc8abf83, templates/_helpers.tpl
  wrong: |
    # chart: neuron-helm-chart 1.11.0
    scheduler:
      enabled: true
      defaultScheduler: {enabled: true}
  fix: {"  defaultScheduler": "  customScheduler: {enabled: false}\n  defaultScheduler"}

neuron-plugin-misses-pool:
  summary: The Neuron chart's values keep the device plugin off a Neuron pool.
  why: >-
    The plugin runs only on the types in neuronInstances, and where its selector and tolerations allow. A list in the values
    replaces the chart's. Nodes without the plugin advertise nothing.
  source: aws-neuron/neuron-helm-charts, commit 7324cd0e80, templates/device-plugin/device-plugin-daemonset.yaml
  wrong: |
    # chart: neuron-helm-chart 1.11.0
    neuronInstances: [inf2.xlarge]
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.32"
    delivery: {tool: helm}
    pools:
      serve: {accelerator: neuron, nodes: 1, instanceType: inf2.24xlarge}
  fix: {"inf2.xlarge": "inf2.xlarge, inf2.24xlarge"}
