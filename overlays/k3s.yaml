# k3s, with its embedded containerd.
distribution: k3s
# k3s-io/k3s c77d0b8509ac, manifests/runtimes.yaml
runtimeClasses: [nvidia, nvidia-experimental, crun, lunatic, slight, spin, wws, wasmedge, wasmer, wasmtime]
variants:
  - when: {accelerators.nvidia.mode: [null, operator]}
    then:
      accelerators:
        nvidia:
          values:
            toolkit:
              # The file: k3s-io/docs 05051a0af773, docs/advanced.md. The pair: a user's working values in
              # NVIDIA/gpu-operator issue 374. Neither maker's guide gives the operator's values for k3s.
              env:
                - {name: CONTAINERD_CONFIG, value: /var/lib/rancher/k3s/agent/etc/containerd/config.toml}
                - {name: CONTAINERD_SOCKET, value: /run/k3s/containerd/containerd.sock}
  # docs/advanced.md: k3s finds a host's NVIDIA runtime when it starts, but does not make it the default.
  - when: {accelerators.nvidia.mode: [devicePlugin]}
    then:
      accelerators:
        nvidia: {runtimeClassName: nvidia}
  # Likewise. HAMi's webhook gives this class to GPU pods: Project-HAMi/HAMi v2.10.0, pkg/device/nvidia/device.go.
  - when: {accelerators.hami.driver: [null, host]}
    then:
      accelerators:
        hami:
          values:
            devicePlugin: {runtimeClassName: nvidia}
