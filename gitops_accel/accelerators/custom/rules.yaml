custom-plugin-invalid:
  summary: A custom plugin's description cannot work.
  why: >-
    The kubelet takes only resource names with a domain of their own. Names, labels and mounts must be ones that the
    API server accepts, and a plugin comes from a chart or an image, not both.
  source: The Kubernetes device plugin API.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      custom:
        plugins:
          card:
            resources: {card: 2}
            test: {install: false}
    pools:
      cards: {accelerator: custom, nodes: 1, plugins: [card]}
  fix: {"{card: 2}": "{example.com/card: 2}"}

custom-plugin-unknown:
  summary: A pool names a plugin that the spec does not describe, or seems to misspell a plugin's resource.
  why: >-
    Nothing would advertise it on the pool's nodes.
  source: The spec's schema.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      custom:
        plugins:
          card:
            resources: {example.com/card: 2}
            test: {install: false}
    pools:
      cards: {accelerator: custom, nodes: 1, plugins: [crad]}
  fix: {"crad": "card"}

custom-plugin-conflict:
  summary: Two plugins of one pool claim the same resource or label.
  why: >-
    The kubelet keeps one plugin for each resource name, and a label has one value.
  source: The Kubernetes device plugin API.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      custom:
        plugins:
          card:
            resources: {example.com/card: 2}
            test: {install: false}
          other: {resources: {example.com/card: 4}, test: {install: false}}
    pools:
      cards: {accelerator: custom, nodes: 1, plugins: [card, other]}
  fix: {"example.com/card: 4": "example.com/other: 4"}

custom-plugin-untested:
  summary: A custom plugin has no test.
  why: >-
    Nothing else shows that its nodes advertise what the spec says.
  source: The spec's schema.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    accelerators:
      custom:
        plugins:
          card:
            resources: {example.com/card: 2}
            test: {image: "busybox:1.37"}
    pools:
      cards: {accelerator: custom, nodes: 1, plugins: [card]}
  fix: {"1.37\"": "1.37\", command: [ls, /dev/card0]"}

custom-images-unmirrored:
  summary: The spec has a registry mirror, and a custom chart does not list its images.
  why: >-
    The mirror rewrites only the values that it is told of, so the chart would pull from its own registry.
  source: The spec's schema.
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    registryMirror: registry.example.com/mirror
    accelerators:
      custom:
        plugins:
          card:
            resources: {example.com/card: 2}
            test: {install: false}
            chart:
              repository: https://charts.example.com
              name: card
              version: 1.0.0
    pools:
      cards: {accelerator: custom, nodes: 1, plugins: [card]}
  fix: {"version: 1.0.0": "version: 1.0.0\n          images: [{key: image.repository, image: \"example.com/card:1.0.0\"}]"}
