gaudi-unconfirmed:
  summary: A spec's Gaudi settings rest on something that could not be confirmed.
  why: >-
    The operator's chart was not read, so its values and images are unknown. Its ClusterPolicy has no field for
    tolerations. Images are known only for some releases, and the plugin is made for Kubernetes 1.19 and later.
  source: redhat-openshift-ecosystem/certified-operators 3b7b563a8, operators/habana-ai-operator
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      gaudi: {mode: operator}
    pools:
      train: {accelerator: gaudi, nodes: 2, devices: 8}
  fix: {"mode: operator": "mode: plugin"}

gaudi-policy-group:
  summary: A ClusterPolicy for Gaudi has the wrong API group.
  why: The resource's domain is habana.ai, but the kind's group is habanalabs.habana.ai.
  source: redhat-openshift-ecosystem/certified-operators 3b7b563a8, operators/habana-ai-operator/1.24.0-1007
  wrong: |
    apiVersion: habana.ai/v1
    kind: ClusterPolicy
    metadata: {name: habana-ai}
  fix: {"habana.ai/v1": "habanalabs.habana.ai/v1"}

gaudi-allocation-mode:
  summary: A ClusterPolicy allocates through DRA, and a pod requests the device plugin's resource.
  why: The mode chooses between the device plugin and the DRA driver, and only the plugin advertises habana.ai/gaudi.
  source: Inferred from the CRD in redhat-openshift-ecosystem/certified-operators 3b7b563a8, operators/habana-ai-operator/1.24.0-1007
  wrong: |
    apiVersion: habanalabs.habana.ai/v1
    kind: ClusterPolicy
    metadata: {name: habana-ai}
    spec:
      accelerator_allocation_mode: dra
      bmc_monitoring: {image: {repository: intel/gaudi-bmc-exporter, tag: 1.24.0-1007}}
      driver: {driver_runner: {image: {repository: intel/gaudi-driver-installer, tag: 1.24.0-1007}}}
      metric_exporter: {runner: {image: {repository: intel/gaudi-metric-exporter, tag: 1.24.0-1007}}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: train}
    spec:
      containers:
        - {name: train, image: "example.com/train:1", resources: {limits: {habana.ai/gaudi: 1}}}
  fix: {"mode: dra": "mode: device-plugin"}

gaudi-policy-selector:
  summary: A ClusterPolicy's `node_selector` matches no node.
  why: No node then gets the driver or the device plugin.
  source: Inferred from the CRD in redhat-openshift-ecosystem/certified-operators 3b7b563a8, operators/habana-ai-operator/1.24.0-1007
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      gaudi: {install: false}
    pools:
      train: {accelerator: gaudi, nodes: 2, devices: 8, labels: {card: gaudi3}}
  wrong: |
    apiVersion: habanalabs.habana.ai/v1
    kind: ClusterPolicy
    metadata: {name: habana-ai}
    spec:
      node_selector: {card: gaudi2}
      bmc_monitoring: {image: {repository: intel/gaudi-bmc-exporter, tag: 1.24.0-1007}}
      driver: {driver_runner: {image: {repository: intel/gaudi-driver-installer, tag: 1.24.0-1007}}}
      metric_exporter: {runner: {image: {repository: intel/gaudi-metric-exporter, tag: 1.24.0-1007}}}
  fix: {"gaudi2": "gaudi3"}

gaudi-pod-security:
  summary: The Gaudi operator's namespace forbids host paths.
  why: The operator's own pod mounts a host path, and it starts the driver and the plugin beside it.
  source: redhat-openshift-ecosystem/certified-operators 3b7b563a8, operators/habana-ai-operator/1.24.0-1007
  wrong: |
    apiVersion: v1
    kind: Namespace
    metadata: {name: gaudi, labels: {pod-security.kubernetes.io/enforce: baseline}}
    ---
    apiVersion: helm.cattle.io/v1
    kind: HelmChart
    metadata: {name: gaudi, namespace: kube-system}
    spec: {repo: "https://vault.habana.ai/artifactory/api/helm/gaudi-helm", chart: habana-ai-operator, targetNamespace: gaudi}
  fix: {"baseline": "privileged"}
