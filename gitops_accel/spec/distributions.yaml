# How a node shows its Kubernetes distribution: text in a field of status.nodeInfo, or a label key pattern.
# Labels: canonical/microk8s 0b9e05c107b2, microk8s-resources/default-args/kubelet; GKE's "Run GPUs in GKE Standard
# node pools"; awsdocs/amazon-eks-user-guide 4d52b4d0; MicrosoftDocs/azure-aks-docs fb060abe6, use-labels.md.
k3s: {nodeInfo: {kubeletVersion: +k3s}}
rke2: {nodeInfo: {kubeletVersion: +rke2}}
microk8s: {labels: [microk8s.io/cluster]}
talos: {nodeInfo: {osImage: Talos}, labels: [extensions.talos.dev/*]}
gke: {nodeInfo: {kubeletVersion: -gke.}, labels: [cloud.google.com/gke-nodepool]}
eks: {nodeInfo: {kubeletVersion: -eks-}, labels: [eks.amazonaws.com/nodegroup, eks.amazonaws.com/compute-type]}
aks: {labels: [kubernetes.azure.com/cluster, kubernetes.azure.com/agentpool]}
