# RKE2, with containerd 2.0 or later.
distribution: rke2
variants:
  - when: {accelerators.nvidia.mode: [null, operator]}
    then:
      accelerators:
        nvidia:
          values:
            toolkit:
              # rancher/rke2-docs 09157fbdcd52, docs/add-ons/gpu_operators.md. The toolkit's reload restarts RKE2.
              env:
                - {name: CONTAINERD_SOCKET, value: /run/k3s/containerd/containerd.sock}
