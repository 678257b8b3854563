title: Custom device plugins
sources:
  - The Kubernetes device plugin API (the kubelet's socket folder)
unconfirmed:
  - All that a spec says of its own plugins is taken on trust.
socketFolder: /var/lib/kubelet/device-plugins
