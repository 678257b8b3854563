# What a node list holds that does not describe a pool. Patterns are the shell's.

# Set and cleared by Kubernetes, autoscalers and agents that start with the node.
passingTaints:
  - node.kubernetes.io/*
  - node.cloudprovider.kubernetes.io/*
  - node.cluster.x-k8s.io/*
  - "*ByClusterAutoscaler"
  - DeletionCandidateOfClusterAutoscaler
  - "*-taint.cluster-autoscaler.kubernetes.io/*"
  - karpenter.sh/disrupt*
  - karpenter.sh/unregistered
  - "*/agent-not-ready"
  - cloud.google.com/impending-node-termination
  - aws-node-termination-handler/*
  - UpdateInProgress
  - amd-dcm
# They follow from a machine's size, and are no devices. A spec that names them nowhere leaves them unknown.
bookkeeping: [vpc.amazonaws.com/pod-eni, vpc.amazonaws.com/PrivateIPv4Address, "*.workload.openshift.io/cores"]
# Labels that machines write, or that differ from node to node.
passingLabels:
  - "*kubernetes.io/*"
  - "*k8s.io/*"
  - "*.gke.io/*"
  - "*google.com/*"
  - "*amazonaws.com/*"
  - "*.aws/*"
  - "*.aws.com/*"
  - "*eksctl.io/*"
  - "*azure.com/*"
  - "*openshift.io/*"
  - "*cattle.io/*"
  - "*k3s.io/*"
  - "*talos.dev/*"
  - "*kubevirt.io/*"
  - karpenter.sh/*
  - gitops-accel/*
  - topology.*
  - "*[-./_]zone"
  - "*[-./_]region"
  - "*hostname"
  - "*instance-id"
  - zone
  - region
  - agentpool
  - storageprofile
  - storagetier
# Of those, the ones that pods select a pool by.
lastingLabels:
  - node-role.kubernetes.io/*
  - "*node-restriction.kubernetes.io/*"
  - cloud.google.com/gke-nodepool
  - cloud.google.com/gke-accelerator
  - eks.amazonaws.com/nodegroup
  - karpenter.sh/nodepool
  - kubernetes.azure.com/agentpool
