# What the GPU Operator needs to know of a distribution. The sources are in the presets of the same names in overlays/.
defaultSocket: /run/containerd/containerd.sock
distributions:
  k3s: {title: k3s, socket: /run/k3s/containerd/containerd.sock}
  rke2: {title: RKE2, socket: /run/k3s/containerd/containerd.sock}
  microk8s: {title: MicroK8s, socket: /var/snap/microk8s/common/run/containerd.sock}
  talos: {title: Talos, immutable: true}
  gke:
    title: GKE
    # The platform's plugin runs on the nodes that have the first label, unless the second is true.
    ownPlugin: {gpuLabel: cloud.google.com/gke-accelerator, offLabel: gke-no-default-nvidia-gpu-device-plugin}
