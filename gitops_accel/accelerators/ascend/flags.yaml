# The device plugin's flags. Ascend/mind-cluster, component/ascend-device-plugin/main.go at each tag from v6.0.0 to v26.1.0.
# `since` and `last` are the first and the last release line that has the flag.
newest: "26.1"
# The repository's manifests have this tag at every release, until the build replaces it.
placeholderTag: v3.0.0
flags:
  fdFlag: {type: bool}
  useAscendDocker: {type: bool, last: "26.0"}
  volcanoType: {type: bool}
  version: {type: bool}
  edgeLogFile: {}
  listWatchPeriod: {type: int}
  autoStowing: {type: bool}
  logLevel: {type: int}
  maxAge: {type: int}
  logFile: {}
  maxBackups: {type: int}
  presetVirtualDevice: {type: bool}
  use310PMixedInsert: {type: bool}
  hotReset: {type: int}
  shareDevCount: {type: int}
  linkdownTimeout: {type: int}
  dealWatchHandler: {type: bool}
  checkCachedPods: {type: bool}
  enableSlowNode: {type: bool}
  thirdPartyScanDelay: {type: int, since: "7.0"}
  deviceResetTimeout: {type: int, since: "7.2"}
  softShareDevConfigDir: {since: "26.0"}
  useSingleDieMode: {type: bool, since: "26.0"}
  enable-healthz: {type: bool, since: "26.1"}
  healthz-address: {since: "26.1"}
  tls-cert-file: {since: "26.1"}
  tls-private-key-file: {since: "26.1"}
# As of the newest line.
ranges:
  listWatchPeriod: [3, 1800]
  shareDevCount: [1, 100]
  linkdownTimeout: [1, 30]
  deviceResetTimeout: [10, 600]
hotReset: [-1, 0, 2]
