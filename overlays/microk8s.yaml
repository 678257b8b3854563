# MicroK8s, without its own GPU add-on.
distribution: microk8s
accelerators:
  nvidia:
    values:
      toolkit:
        # NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/getting-started.rst
        env:
          - {name: CONTAINERD_CONFIG, value: /var/snap/microk8s/current/args/containerd-template.toml}
          - {name: CONTAINERD_SOCKET, value: /var/snap/microk8s/common/run/containerd.sock}
          - {name: RUNTIME_CONFIG_SOURCE, value: file=/var/snap/microk8s/current/args/containerd.toml}
      hostPaths:
        # canonical/microk8s 0b9e05c107b2, microk8s-resources/default-args/kubelet. Device plugins' sockets do not
        # move with it: their folder is a constant in k8s.io/kubelet, pkg/apis/deviceplugin/v1beta1/constants.go.
        kubeletRootDir: /var/snap/microk8s/common/var/lib/kubelet
