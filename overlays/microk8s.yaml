# MicroK8s, without its own GPU add-on.
# The kubelet's folder: canonical/microk8s 0b9e05c107b2, microk8s-resources/default-args/kubelet. Device plugins'
# sockets do not move with it: theirs is a constant in k8s.io/kubelet, pkg/apis/deviceplugin/v1beta1/constants.go.
distribution: microk8s
variants:
  - when: {accelerators.nvidia.mode: [null, operator]}
    then:
      accelerators:
        nvidia:
          values:
            toolkit:
              # NVIDIA/cloud-native-docs 52dcb7b8d956, gpu-operator/getting-started.rst
              env:
                - {name: CONTAINERD_CONFIG, value: /var/snap/microk8s/current/args/containerd-template.toml}
                - {name: CONTAINERD_SOCKET, value: /var/snap/microk8s/common/run/containerd.sock}
                - {name: RUNTIME_CONFIG_SOURCE, value: file=/var/snap/microk8s/current/args/containerd.toml}
  - when: {accelerators.nvidia.mode: [null, operator, dra]}
    then:
      accelerators:
        nvidia:
          values:
            hostPaths: {kubeletRootDir: /var/snap/microk8s/common/var/lib/kubelet}
  - when: {accelerators.nvidia.mode: [draDriver]}
    then:
      accelerators:
        nvidia:
          values:
            # kubernetes-sigs/dra-driver-nvidia-gpu v0.4.1, the chart's values.yaml
            kubeletPlugin:
              kubeletRegistrarDirectoryPath: /var/snap/microk8s/common/var/lib/kubelet/plugins_registry
              kubeletPluginsDirectoryPath: /var/snap/microk8s/common/var/lib/kubelet/plugins
  # ROCm/gpu-operator v1.5.1, docs/releasenotes.md
  - when: {accelerators.amd.metrics: [null, true]}
    then:
      accelerators:
        amd:
          patches:
            - kind: DeviceConfig
              spec:
                metricsExporter: {podResourceAPISocketPath: /var/snap/microk8s/common/var/lib/kubelet/pod-resources}
  - when: {accelerators.ascend.stack: [null, mindcluster]}
    then:
      accelerators:
        ascend:
          patches:
            - kind: DaemonSet
              spec:
                template:
                  spec:
                    volumes:
                      - name: pod-resources
                        hostPath: {path: /var/snap/microk8s/common/var/lib/kubelet/pod-resources}
