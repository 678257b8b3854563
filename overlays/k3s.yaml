# k3s, with its embedded containerd.
distribution: k3s
# k3s-io/k3s c77d0b8509ac, manifests/runtimes.yaml
runtimeClasses: [nvidia, nvidia-experimental, crun, lunatic, slight, spin, wws, wasmedge, wasmer, wasmtime]
accelerators:
  nvidia:
    values:
      toolkit:
        # The file: k3s-io/docs 05051a0af773, docs/advanced.md. The pair: NVIDIA/gpu-operator issue 374, a user's
        # working values. Neither maker's guide gives the operator's values for k3s.
        env:
          - {name: CONTAINERD_CONFIG, value: /var/lib/rancher/k3s/agent/etc/containerd/config.toml}
          - {name: CONTAINERD_SOCKET, value: /run/k3s/containerd/containerd.sock}
