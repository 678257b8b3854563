apiVersion: example.com/v1
kind: Widget
metadata: {name: full, labels: {team: ml}}
spec:
  size: 3
  most: 50
  mode: Fast
  replicas: 2
  small: 5
  level: 1
  ratio: 0.5
  step: 1.5
  even: 4
  paused: false
  x-ray: true
  namespace: lab
  note: héllo
  word: éte1
  timeout: 1h
  port: http
  memory: 1Gi
  endpoint: https://example.com/a
  subnet: 10.1.0.0/16
  weights: [1, 2]
  tags: [a, b]
  ports: [{port: 80}, {port: 80, protocol: UDP}]
  limits: {a: 1, b: 2}
  loose: {a: 1}
  anything: [{a: 1}]
  values: {free: {a: 1}, known: {count: 1}}
  template: {apiVersion: v1, kind: ConfigMap, metadata: {name: inner, labels: {a: b}}, data: {a: b}}
  source: {git: repo, tag: v1}
  code: abc
status: {phase: Ready}
---
apiVersion: example.com/v1
kind: Widget
metadata: {name: formats}
spec:
  size: 1
  formats:
    bsonobjectid: 507f1f77bcf86cd799439011
    uri: https://example.com/path
    email: name@example.com
    hostname: host.example.com
    ipv4: 192.0.2.1
    ipv6: 2001:db8::1
    cidr: 192.0.2.0/24
    mac: 00:00:5e:00:53:01
    uuid: 123e4567-e89b-12d3-a456-426614174000
    uuid3: 123e4567-e89b-32d3-a456-426614174000
    uuid4: 123e4567-e89b-42d3-a456-426614174000
    uuid5: 123e4567-e89b-52d3-a456-426614174000
    isbn: 978-0-306-40615-7
    isbn10: 0-306-40615-2
    isbn13: 978-0-306-40615-7
    creditcard: 4111 1111 1111 1111
    ssn: 123-45-6789
    hexcolor: "#ff8800"
    rgbcolor: rgb(255,136,0)
    byte: aGVsbG8=
    password: x
    date: 2025-01-31
    date-time: 2025-01-31T12:00:00Z
    duration: 1h30m
    k8s-short-name: my-name
    k8s-long-name: my.name
    unheard-of: x
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: web}
spec:
  interval: 10m
  releaseName: web
  chart: {spec: {chart: web, version: 1.2.3, sourceRef: {kind: HelmRepository, name: charts}}}
  install: {crds: Create, remediation: {retries: 3}, strategy: {name: RetryOnFailure, retryInterval: 1m}}
  kubeConfig: {secretRef: {name: remote}}
  dependsOn: [{name: base}]
  valuesFrom: [{kind: ConfigMap, name: web, valuesKey: values.yaml}]
  values: {replicas: 2}
---
apiVersion: source.toolkit.fluxcd.io/v1
kind: GitRepository
metadata: {name: fleet}
spec: {interval: 1m, url: "https://example.com/fleet", provider: azure, serviceAccountName: git, ref: {branch: main}}
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata: {name: apps}
spec:
  interval: 10m
  prune: true
  path: ./apps
  sourceRef: {kind: GitRepository, name: fleet}
  postBuild: {substitute: {region: eu}}
  patches: [{patch: "[]", target: {kind: Deployment}}]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: team}
spec:
  namespaceSelector: {matchLabels: {team: ml}}
  cohortName: all
  preemption: {reclaimWithinCohort: Any, borrowWithinCohort: {policy: LowerPriority}}
  resourceGroups:
    - coveredResources: [cpu, nvidia.com/gpu]
      flavors:
        - name: a100
          resources: [{name: cpu, nominalQuota: 500m, borrowingLimit: 2}, {name: nvidia.com/gpu, nominalQuota: 8}]
---
apiVersion: kueue.x-k8s.io/v1beta1
kind: ResourceFlavor
metadata: {name: a100}
spec:
  topologyName: racks
  nodeLabels: {pool: train}
  nodeTaints: [{key: gpu, effect: NoSchedule}]
  tolerations: [{key: gpu, operator: Equal, value: x, effect: NoExecute, tolerationSeconds: 5}]
