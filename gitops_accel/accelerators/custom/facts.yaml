title: Custom device plugins
# It has no checks to load.
signs: []
unconfirmed:
  - All that a spec says of its own plugins is taken on trust.

# What `diff` says of a new version.
changes:
  effects:
    - {key: version, unknown: true, text: a custom plugin's chart is not read}
    - manifests: true
      unknown: true
      text: the plugin's pods are replaced, a node at a time
