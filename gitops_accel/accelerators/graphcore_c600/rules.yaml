graphcore-plugin-image-missing:
  summary: A spec with C600 pools gives no image for the device plugin.
  why: Graphcore's guide names no image for the plugin, so there is no default to fall back on.
  source: Graphcore, Kubernetes IPU Device Plugin User Guide.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.30"
    delivery: {tool: helm}
    accelerators:
      graphcore-c600: {namespace: ipu}
    pools:
      cards: {accelerator: graphcore-c600, nodes: 1, devices: 4}
  fix: {"namespace: ipu": "image: registry.example.com/ipu-device-plugin:1.0.0"}

graphcore-plugin-tag:
  summary: The device plugin's `version` cannot be an image tag.
  why: The version replaces the tag of the plugin's image, and the kubelet cannot pull a malformed reference.
  source: The tag grammar of the OCI distribution specification.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.30"
    delivery: {tool: helm}
    accelerators:
      graphcore-c600: {image: registry.example.com/ipu-device-plugin, version: 1.0.0+2}
    pools:
      cards: {accelerator: graphcore-c600, nodes: 1, devices: 4}
  fix: {"1.0.0+2": "1.0.0-2"}

graphcore-plugin-mounts:
  summary: The device plugin's mounts repeat a path, or leave out the kubelet's plugin folder.
  why: >-
    The API server refuses two mounts at one path. A plugin that cannot see the kubelet's socket never registers,
    and its nodes advertise no IPU.
  source: The Kubernetes device plugin API.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.30"
    delivery: {tool: helm}
    accelerators:
      graphcore-c600:
        image: registry.example.com/ipu-device-plugin:1.0.0
        mounts: [{hostPath: /dev}]
    pools:
      cards: {accelerator: graphcore-c600, nodes: 1, devices: 4}
  fix: {"{hostPath: /dev}": "{hostPath: /dev}, {hostPath: /var/lib/kubelet/device-plugins}"}

graphcore-card-in-ipujob:
  summary: An IPUJob requests the resource of C600 cards.
  why: >-
    The IPU Operator gives a job a partition of a rack. The extended resource belongs to the device plugin, a separate
    product, so the workers would also wait for a node with a card.
  source: Inferred from Graphcore's guides to the IPU Operator and to the device plugin.
  wrong: |
    apiVersion: graphcore.ai/v1alpha1
    kind: IPUJob
    metadata: {name: train}
    spec:
      jobInstances: 1
      ipusPerJobInstance: "1"
      workers:
        template:
          spec:
            containers:
              - name: train
                image: graphcore/pytorch:3.3.0
                resources: {limits: {c600.graphcore.ai/ipu: 1}}
  fix: {"c600.graphcore.ai/ipu: 1": "cpu: 4"}
