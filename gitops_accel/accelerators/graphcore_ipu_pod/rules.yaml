graphcore-controller-syntax:
  summary: A V-IPU controller is not written as host:port:key=value.
  why: >-
    The chart copies the string into a ConfigMap unchecked, so the release installs and no IPUJob gets a partition.
    The host is a DNS name or an IPv4 address, and the label a Kubernetes label with a value. Several controllers are
    one string, joined by commas without white space.
  source: Graphcore, IPU Operator user guide 1.1.0, Installation.
  wrong: |
    global:
      vipuControllers: vctl1:vipu-ctrl=vctl1
  fix: {"vctl1:vipu": "vctl1:8090:vipu"}

graphcore-controller-comma:
  summary: A comma between controllers is escaped where it must not be, or bare where it must be escaped.
  why: >-
    In `helm --set` and in Flux's `targetPath`, a bare comma ends the value and Helm silently keeps the first
    controller. In a values file, the backslash reaches the operator. Argo CD's `parameters` take both forms.
  source: >-
    github.com/graphcore/helm-charts, commit 4eed0f1, rendered with Helm; github.com/argoproj/argo-cd,
    util/helm/cmd.go (cleanSetParameters); Flux's ReplacePathValue.
  wrong: |
    global:
      vipuControllers: vctl1:8090:vipu-ctrl=vctl1\,vctl2:8090:vipu-ctrl=vctl2
  fix: {"\\,": ","}

graphcore-controller-label-unmatched:
  summary: No pool carries a controller's node label.
  why: >-
    The label selects the Poplar servers of that controller, so its workers have nowhere to run. With a spec, a key
    that is unlike any controller's draws only a warning, since the nodes may have it for another reason.
  source: Graphcore, IPU Operator user guide 1.1.0, Installation.
  wrong: |
    global:
      vipuControllers: vctl1:8090:vipu-ctrl=vctl9
  fix: {"vctl9": "vctl1"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.24"
    delivery: {tool: helm}
    pools:
      rack:
        accelerator: graphcore-ipu-pod
        nodes: 1
        controller: {host: vctl1, label: vipu-ctrl=vctl1}

graphcore-controller-repeated:
  summary: Two entries have the same address or the same label.
  why: >-
    A second entry for one controller adds no IPUs. One label for two controllers lets a worker land on a server of
    the other rack.
  source: Inferred from Graphcore, IPU Operator user guide 1.1.0, Installation.
  wrong: |
    global:
      vipuControllers: vctl1:8090:vipu-ctrl=vctl1,vctl2:8090:vipu-ctrl=vctl1
  fix: {"vctl2:8090:vipu-ctrl=vctl1": "vctl2:8090:vipu-ctrl=vctl2"}

graphcore-controller-placeholder:
  summary: The operator is left with the chart's example controller.
  why: >-
    `global.vipuControllers` is the one required value, but the chart has a default, so Helm does not notice when it
    is missing.
  source: github.com/graphcore/helm-charts, commit 4eed0f1, values.yaml.
  wrong: |
    global:
      vipuControllers: vipu-server:8090:vipu-ctrl=vctl1
  fix: {"vipu-server": "vctl1"}

graphcore-controller-key:
  summary: The controllers' ConfigMap lacks the key controllers.yaml.
  why: The proxy mounts the ConfigMap as a folder, and the chart writes the string to the file controllers.yaml.
  source: github.com/graphcore/helm-charts, commit 4eed0f1, templates/vipu-proxy-configmap.yaml.
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: ipu-operator-vipu-controllers}
    data:
      vipuControllers: vctl1:8090:vipu-ctrl=vctl1
  fix: {"vipuControllers:": "controllers.yaml:"}

graphcore-controller-conflict:
  summary: A pool's controller contradicts the rest of the spec.
  why: >-
    A node has one value for each label, a controller's label belongs on its Poplar servers alone, and pools that
    share a controller share its IPUs.
  source: Graphcore, IPU Operator user guide 1.1.0, Installation.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.24"
    delivery: {tool: helm}
    pools:
      rack:
        accelerator: graphcore-ipu-pod
        nodes: 1
        controller: {host: vctl1, label: vipu-ctrl=vctl1}
        labels: {vipu-ctrl: other}
  fix: {"vipu-ctrl: other": "team: research"}

graphcore-macvlan-name:
  summary: The MACVLAN network or its RDMA resource has a malformed name.
  why: >-
    The names go into the test's network annotation and resource limits, where Kubernetes' rules for names apply.
  source: Kubernetes' syntax of object names and extended resources.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.24"
    delivery: {tool: helm}
    accelerators:
      graphcore-ipu-pod: {macvlan: {network: IPU_net}}
    pools:
      rack:
        accelerator: graphcore-ipu-pod
        nodes: 1
        controller: {host: vctl1, label: vipu-ctrl=vctl1}
  fix: {"IPU_net": "ipu-net"}

graphcore-kubernetes-version:
  summary: The IPU Operator is not supported on this Kubernetes version.
  why: >-
    Graphcore supports 1.21 to 1.24. The chart installs on later versions, but nobody vouches for the operator there.
  source: Graphcore, IPU Operator user guide 1.1.0, Installation.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.30"
    delivery: {tool: helm}
    pools:
      rack:
        accelerator: graphcore-ipu-pod
        nodes: 1
        controller: {host: vctl1, label: vipu-ctrl=vctl1}
  fix: {"1.30": "1.24"}

graphcore-chart-version:
  summary: The spec pins an unknown version of the IPU Operator chart.
  why: >-
    Graphcore's repository lists 1.1.0 and 1.2.0. A release of any other version is likely to fail at the download.
  source: github.com/graphcore/helm-charts, commit 4eed0f1, index.yaml.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.24"
    delivery: {tool: helm}
    accelerators:
      graphcore-ipu-pod: {version: 1.3.0}
    pools:
      rack:
        accelerator: graphcore-ipu-pod
        nodes: 1
        controller: {host: vctl1, label: vipu-ctrl=vctl1}
  fix: {"1.3.0": "1.2.0"}

graphcore-chart-without-crd:
  summary: Chart 1.1.0 is installed without the IPUJob CRD.
  why: The hosted archive of 1.1.0 has no CRD, so the API server refuses every IPUJob until someone applies it.
  source: github.com/graphcore/helm-charts, commit 4eed0f1, charts/ipu-operator-helm-chart-1.1.0.tgz.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.24"
    delivery: {tool: helm}
    accelerators:
      graphcore-ipu-pod: {version: 1.1.0}
    pools:
      rack:
        accelerator: graphcore-ipu-pod
        nodes: 1
        controller: {host: vctl1, label: vipu-ctrl=vctl1}
  fix: {"1.1.0": "1.2.0"}

graphcore-webhook-name:
  summary: nameOverride and fullnameOverride differ in chart 1.2.0.
  why: >-
    The chart makes the webhook certificate from one name and the Service from the other. The API server then rejects
    the certificate, and both webhooks fail closed.
  source: github.com/graphcore/helm-charts, commit 4eed0f1, templates/admission.yaml.
  wrong: |
    global:
      vipuControllers: vctl1:8090:vipu-ctrl=vctl1
    fullnameOverride: ipu
  fix: {"fullnameOverride: ipu": "fullnameOverride: ipu\nnameOverride: ipu"}

graphcore-proxy-port:
  summary: The V-IPU proxy's Service is not on port 80.
  why: >-
    The chart passes the proxy's host name to the operator without a port, so the operator is very likely to call port
    80.
  source: github.com/graphcore/helm-charts, commit 4eed0f1, templates/controller-deployment.yaml.
  wrong: |
    global:
      vipuControllers: vctl1:8090:vipu-ctrl=vctl1
    vipuProxy:
      service: {port: 8080}
  fix: {"port: 8080": "port: 80"}

graphcore-retired-sidecar:
  summary: A release of the IPU Operator keeps the retired kube-rbac-proxy image.
  why: >-
    The chart fixes its sidecar to an image under gcr.io/kubebuilder, which is retired. Without the sidecar the
    operator's pod is never ready, and its webhooks refuse every IPUJob.
  source: >-
    github.com/graphcore/helm-charts, commit 4eed0f1, templates/controller-deployment.yaml;
    github.com/brancz/kube-rbac-proxy, tag v0.21.0.
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: ipu-operator}
    spec:
      interval: 1h
      chart:
        spec: {chart: ipu-operator, version: 1.2.0, sourceRef: {kind: HelmRepository, name: graphcore}}
      values:
        global: {vipuControllers: "vctl1:8090:vipu-ctrl=vctl1"}
  fix: {"  values:": "  postRenderers:\n    - kustomize:\n        images:\n          - {name: gcr.io/kubebuilder/kube-rbac-proxy, newName: quay.io/brancz/kube-rbac-proxy, newTag: v0.21.0}\n  values:"}

graphcore-job-size:
  summary: An IPUJob asks for a partition size that does not exist.
  why: >-
    A partition holds a power of two of IPUs. The guide to 1.1.0 also limits it to 64; that is a warning, as it is
    unconfirmed for 1.2.0.
  source: Graphcore, V-IPU User Guide, Partitions; IPU Operator user guide 1.1.0, Known limitations.
  wrong: |
    apiVersion: graphcore.ai/v1alpha1
    kind: IPUJob
    metadata: {name: train}
    spec:
      jobInstances: 1
      ipusPerJobInstance: "6"
      workers:
        template:
          spec:
            containers: [{name: train, image: "graphcore/pytorch:3.3.0"}]
  fix: {"\"6\"": "\"8\""}

graphcore-job-name:
  summary: An IPUJob's name is longer than 36 characters.
  why: The partition is named after the job, and jobs with longer names have failed to get IPUs.
  source: github.com/EPCCed/eidf-docs, commit 1f52912, docs/services/graphcore/faq.md.
  wrong: |
    apiVersion: graphcore.ai/v1alpha1
    kind: IPUJob
    metadata: {name: resnet-fifty-training-with-a-long-name}
    spec:
      jobInstances: 1
      ipusPerJobInstance: "4"
      workers:
        template:
          spec:
            containers: [{name: train, image: "graphcore/pytorch:3.3.0"}]
  fix: {"-with-a-long-name": ""}

graphcore-job-launcher:
  summary: An IPUJob with several workers has no launcher, or its mpirun names no interface.
  why: >-
    A launcher starts the workers of one instance together, and mpirun needs `--mca btl_tcp_if_include` to join them.
  source: Graphcore, IPU Operator user guide 1.1.0, Known limitations.
  wrong: |
    apiVersion: graphcore.ai/v1alpha1
    kind: IPUJob
    metadata: {name: train}
    spec:
      jobInstances: 1
      ipusPerJobInstance: "4"
      workersPerJobInstance: "2"
      workers:
        template:
          spec:
            containers: [{name: train, image: "graphcore/pytorch:3.3.0"}]
  fix: {"  workers:": "  launcher: {command: [mpirun, --mca, btl_tcp_if_include, eth0, python3, train.py]}\n  workers:"}

graphcore-job-network:
  summary: An IPUJob's workers cannot get to the RDMA network.
  why: >-
    Workers reach their IPUs over the host network or over a secondary one. The first is forbidden by the Pod Security
    levels baseline and restricted; the second must be named in the pod's annotations.
  source: Inferred from Graphcore, Using MACVLAN with Kubernetes.
  wrong: |
    apiVersion: graphcore.ai/v1alpha1
    kind: IPUJob
    metadata: {name: train}
    spec:
      jobInstances: 1
      ipusPerJobInstance: "4"
      workers:
        template:
          spec:
            containers: [{name: train, image: "graphcore/pytorch:3.3.0"}]
  fix: {"    template:": "    template:\n      metadata: {annotations: {k8s.v1.cni.cncf.io/networks: ipu-net}}"}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.24"
    delivery: {tool: helm}
    accelerators:
      graphcore-ipu-pod: {macvlan: {network: ipu-net}}
    pools:
      rack:
        accelerator: graphcore-ipu-pod
        nodes: 1
        controller: {host: vctl1, label: vipu-ctrl=vctl1}

graphcore-job-exceeds-rack:
  summary: Each instance of an IPUJob must fit in one rack.
  why: An instance gets one partition, from one V-IPU controller. A job that no controller has room for never starts.
  source: Graphcore, IPU Operator user guide 1.1.0, Installation
  wrong: |
    apiVersion: graphcore.ai/v1alpha1
    kind: IPUJob
    metadata: {name: train}
    spec:
      jobInstances: 1
      ipusPerJobInstance: "32"
      workers:
        template:
          spec:
            containers: [{name: main, image: "graphcore/pytorch:3.3.0"}]
  fix: {'"32"': '"16"'}
  spec: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.24"
    delivery: {tool: helm}
    pools:
      pod16: {accelerator: graphcore-ipu-pod, nodes: 1, ipus: 16, controller: "vctl1:8090:vipu-ctrl=vctl1"}

graphcore-job-without-rack:
  summary: An IPUJob's workers must be able to run on a rack's Poplar servers.
  why: Only those nodes reach the IPUs. A spec without a rack, or workers that fit only on other nodes, leave the job without any.
  source: Graphcore, IPU Operator user guide 1.1.0, Installation and Known limitations
  wrong: |
    apiVersion: graphcore.ai/v1alpha1
    kind: IPUJob
    metadata: {name: train}
    spec:
      jobInstances: 1
      ipusPerJobInstance: "4"
      workers:
        template:
          spec:
            tolerations: []
            containers: [{name: main, image: "graphcore/pytorch:3.3.0"}]
  fix: {"tolerations: []": "tolerations: [{key: ipu, operator: Exists}]"}
  nodes: |
    apiVersion: v1
    kind: NodeList
    items:
      - metadata: {name: general}
      - metadata: {name: poplar, labels: {vipu-ctrl: vctl1}}
        spec: {taints: [{key: ipu, effect: NoSchedule}]}

graphcore-vipu-version:
  summary: A V-IPU Controller must run version 1.17 or later.
  why: The IPU Operator needs that version from its release 1.1.0 on. Pools that share a controller share its version.
  source: Graphcore, IPU Operator user guide 1.1.0, Installation
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.24"
    delivery: {tool: helm}
    pools:
      rack:
        accelerator: graphcore-ipu-pod
        nodes: 1
        controller: {host: vctl1, label: vipu-ctrl=vctl1, version: 1.16}
  fix: {"1.16": "1.18"}
