# In these examples, `wrong` is what the cluster holds.
kubernetes-version-differs:
  summary: The cluster runs another Kubernetes release than the spec names.
  why: >-
    The tree's API versions and charts were chosen for the spec's release, and manifests are validated against it.
    It is also the first sign of the wrong context.
  source: The API server's /version.

node-missing:
  summary: A pool names a node that the cluster does not have.
  why: The pool has fewer devices than plan and validate count on. A name matches a node's name or its hostname label.
  source: &nodes The Node objects in the cluster.
  command: &verify verify cluster.yaml
  file: &state cluster-state.yaml
  spec: &named |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      general: {nodes: [node-1], memory: 64Gi, labels: {team: ml}, taints: ["team=ml:NoSchedule"]}
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-7, labels: {gitops-accel/pool: general, team: ml}}
    status: {conditions: [{type: Ready, status: "True"}]}
  fix: {node-7: node-1}

pool-size-differs:
  summary: A pool has fewer or more nodes than the spec says.
  why: >-
    Too few is an error, because workloads that fit the spec may not fit the cluster. Too many is a warning. A pool that
    autoscales may have any number in its range. The usual cause is a node that never got the pool's label.
  source: *nodes
  command: *verify
  file: *state
  spec: &counted |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      general: {nodes: 1}
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {}}
    status: {conditions: [{type: Ready, status: "True"}]}
  fix: {"labels: {}": "labels: {gitops-accel/pool: general}"}

node-not-ready:
  summary: A pool's node is not Ready.
  why: >-
    It takes no pods, and its devices are not checked. In an autoscaling pool that has its minimum of Ready nodes this
    is a warning, because nodes come and go.
  source: *nodes
  command: *verify
  file: *state
  spec: *counted
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {gitops-accel/pool: general}}
    status: {conditions: [{type: Ready, status: Unknown}]}
  fix: {Unknown: '"True"'}

node-cordoned:
  summary: A pool's node is cordoned.
  why: Its devices idle as its pods end. A node is easily left so after maintenance.
  source: *nodes
  command: *verify
  file: *state
  spec: *counted
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {gitops-accel/pool: general}}
    spec: {unschedulable: true}
    status: {conditions: [{type: Ready, status: "True"}]}
  fix: {"unschedulable: true": "unschedulable: false"}

node-too-small:
  summary: A node's capacity is more than a tenth below a size that the spec gives.
  why: A pod that fits the spec's node may not fit the real one.
  source: *nodes
  command: *verify
  file: *state
  spec: *named
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {gitops-accel/pool: general, team: ml}}
    status: {capacity: {memory: 32Gi}, conditions: [{type: Ready, status: "True"}]}
  fix: {32Gi: 64Gi}

node-label-differs:
  summary: A node lacks a label that its pool gives it, or has another value.
  why: >-
    No GitOps tool labels nodes, so these drift when a node is replaced or the spec changes. Pods select on them, and
    some choose the device plugin's config or the MIG layout.
  source: *nodes
  command: *verify
  file: *state
  spec: *named
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {gitops-accel/pool: general, team: web}}
    status: {conditions: [{type: Ready, status: "True"}]}
  fix: {"team: web": "team: ml"}

node-taint-differs:
  summary: A node's taints are not those of its pool.
  why: >-
    Without the taint, other pods can fill the node. With one that the spec lacks, the pool's pods stay off. With
    another value, which is an error, pods that tolerate the spec's are kept off too.
  source: *nodes
  command: *verify
  file: *state
  spec: *named
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {gitops-accel/pool: general, team: ml}}
    spec: {taints: [{key: team, value: web, effect: NoSchedule}]}
    status: {conditions: [{type: Ready, status: "True"}]}
  fix: {"value: web": "value: ml"}

node-in-no-pool:
  summary: A node has accelerators, but belongs to no pool.
  why: It lacks the pool's config and taints, and plan does not count it. Other nodes outside the pools are ignored.
  source: *nodes
  command: *verify
  file: *state
  spec: &gpus |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators: {gaudi: {install: false}}
    pools:
      train: {accelerator: gaudi, nodes: {min: 0, max: 2}, devices: 8, tests: on-demand}
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {kubernetes.io/os: linux}}
    status: {capacity: {habana.ai/gaudi: "8"}, conditions: [{type: Ready, status: "True"}]}
  fix: {"labels: {": "labels: {gitops-accel/pool: train, "}

devices-differ:
  summary: A node does not advertise the devices that its pool should.
  why: >-
    Pods that ask for them stay Pending. The cause is sought in the node's labels, then in the DaemonSets that prepare
    it, then in what it advertises instead. More devices than the spec says is a warning.
  source: The Node, DaemonSet, Pod and ResourceSlice objects in the cluster.
  command: *verify
  file: *state
  spec: *gpus
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {gitops-accel/pool: train, kubernetes.io/os: linux}}
    status: {capacity: {habana.ai/gaudi: "4"}, conditions: [{type: Ready, status: "True"}]}
  fix: {'"4"': '"8"'}

devices-unhealthy:
  summary: A node has its devices in capacity, but not all in allocatable.
  why: The kubelet leaves a device out of allocatable while its plugin reports it as unhealthy.
  source: *nodes
  command: *verify
  file: *state
  spec: *gpus
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {gitops-accel/pool: train, kubernetes.io/os: linux}}
    status:
      capacity: {habana.ai/gaudi: "8"}
      allocatable: {habana.ai/gaudi: "7"}
      conditions: [{type: Ready, status: "True"}]
  fix: {'"7"': '"8"'}

discovered-label-differs:
  summary: A label that the node's own software writes is absent, or not as the spec foretells.
  why: The hardware may be another model. A pod that selects on the label passes validate, and then finds no node.
  source: *nodes
  command: *verify
  file: *state
  spec: *gpus
  wrong: |
    apiVersion: v1
    kind: Node
    metadata: {name: node-1, labels: {gitops-accel/pool: train, kubernetes.io/os: windows}}
    status: {capacity: {habana.ai/gaudi: "8"}, conditions: [{type: Ready, status: "True"}]}
  fix: {windows: linux}

component-missing:
  summary: A part of the tree is not in the cluster.
  why: >-
    The tree was never bootstrapped, its last commit has not been applied, or this is another cluster. What is missing
    because of it is listed as its effects.
  source: &components The Flux, Argo CD and workload objects in the cluster.

component-not-ready:
  summary: A component is installed, but does not work.
  why: >-
    Of its pods, its operator's resource and the object that delivers it, the innermost that fails is reported, because
    the outer ones only wait for it.
  source: *components

component-differs:
  summary: A component is not as the tree has it, or no longer follows Git.
  why: It has another chart version or image, is suspended, or is out of sync. The spec then does not describe it.
  source: *components

test-failed:
  summary: A test workload failed, or did not finish within the time limit of --run-tests.
  why: A node can advertise a device that no container can use. Only a test shows that one can.
  source: &tests The test's status, its pods and their events.

test-not-passed:
  summary: A synced test is still running, or has not run for this tree.
  why: A test's name changes with the components that it tests, so a pass before the last change does not count.
  source: *tests

test-not-removed:
  summary: Objects that --run-tests made could not be removed.
  why: The cluster stopped answering or refused the deletion. They may hold devices until the command in the hint is run.
  source: The API server's answer to the deletion.
