name: poplar
pool:
  controller: {host: vipu.example.com, label: vipu-ctrl=rack-1}
comments:
  controller: The V-IPU Controller of these Poplar servers, and the node label that ties them to it.
options:
  - "ipus: 64  # behind this controller, so that jobs are checked for size"
labels: [vipu-ctrl]
