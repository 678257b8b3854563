title: Custom device plugins
sources:
  - The Kubernetes device plugin API (the kubelet's socket folder)
unconfirmed:
  - All that a spec says of its own plugins is taken on trust.
socketFolder: /var/lib/kubelet/device-plugins

# What `diff` says of a new version.
changes:
  effects:
    - {key: version, unknown: true, text: a custom plugin's chart is not read}
    - manifests: true
      unknown: true
      text: the plugin's pods are replaced, a node at a time
