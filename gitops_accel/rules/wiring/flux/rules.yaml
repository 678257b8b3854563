flux-api-version:
  summary: The Flux release lacks this API version or field.
  why: >-
    The API server refuses the object, and its whole Kustomization fails.
  source: fluxcd/flux2 v2.9.4 and earlier tags, manifests/bases
  wrong: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1beta2
    kind: Kustomization
    metadata: {name: apps, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      sourceRef: {kind: GitRepository, name: flux-system}
  fix: {"v1beta2": "v1"}

flux-missing-dependency:
  summary: A dependsOn entry names nothing of its own kind in that namespace.
  why: >-
    A Kustomization depends only on Kustomizations, and a HelmRelease only on HelmReleases. It waits for ever for one
    that is absent.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md
  wrong: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: operators, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      sourceRef: {kind: GitRepository, name: flux-system}
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: apps, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      sourceRef: {kind: GitRepository, name: flux-system}
      dependsOn: [{name: operator}]
  fix: {"operator}": "operators}"}

flux-dependency-cycle:
  summary: Objects wait for each other.
  why: >-
    None of them becomes ready. A parent with wait also waits for the Kustomizations that it applies.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md
  wrong: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: a, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      sourceRef: {kind: GitRepository, name: flux-system}
      dependsOn: [{name: b}]
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: b, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      sourceRef: {kind: GitRepository, name: flux-system}
      dependsOn: [{name: a}]
  fix: {"[{name: a}]": "[]"}

flux-dependency-not-awaited:
  summary: The Kustomization that brings a CRD through a chart does not wait.
  why: >-
    Without wait or healthChecks it is ready once the HelmRelease is applied, before the chart is installed.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md
  command: validate .
  files:
    infra/operator/release.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: {name: cert-manager, namespace: flux-system}
      spec:
        interval: 10m
        chart: {spec: {chart: cert-manager, sourceRef: {kind: HelmRepository, name: jetstack}}}
        values: {crds: {enabled: true}}
    infra/issuers/issuer.yaml: |
      apiVersion: cert-manager.io/v1
      kind: Issuer
      metadata: {name: own, namespace: ml}
      spec: {selfSigned: {}}
  file: flux.yaml
  wrong: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: operator, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      path: ./infra/operator
      sourceRef: {kind: GitRepository, name: flux-system}
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: issuers, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      path: ./infra/issuers
      sourceRef: {kind: GitRepository, name: flux-system}
      dependsOn: [{name: operator}]
  fix: {"  path: ./infra/operator\n": "  path: ./infra/operator\n  wait: true\n"}

flux-resource-before-crd:
  summary: A custom resource is applied before its CRD exists.
  why: >-
    One unknown kind fails the whole Kustomization. If that one holds the HelmRelease too, the CRD never arrives.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md
  command: validate .
  files:
    infra/operator/release.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: {name: cert-manager, namespace: flux-system}
      spec:
        interval: 10m
        chart: {spec: {chart: cert-manager, sourceRef: {kind: HelmRepository, name: jetstack}}}
        values: {crds: {enabled: true}}
    infra/issuers/issuer.yaml: |
      apiVersion: cert-manager.io/v1
      kind: Issuer
      metadata: {name: own, namespace: ml}
      spec: {selfSigned: {}}
  file: flux.yaml
  wrong: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: operator, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      path: ./infra
      sourceRef: {kind: GitRepository, name: flux-system}
  fix: {"  path: ./infra\n": "  path: ./infra/operator\n  wait: true\n", "name: flux-system}\n": "name: flux-system}\n---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: issuers, namespace: flux-system}\nspec:\n  interval: 10m\n  prune: true\n  path: ./infra/issuers\n  sourceRef: {kind: GitRepository, name: flux-system}\n  dependsOn: [{name: operator}]\n"}

flux-missing-source:
  summary: A sourceRef or chartRef names no source.
  why: >-
    Nothing is applied until the source exists, with that kind and in that namespace.
  source: fluxcd/helm-controller v1.6.3, docs/spec/v2/helmreleases.md
  wrong: |
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {name: charts, namespace: nfd}
    spec: {url: 'https://registry.example.com/charts'}
    ---
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: nfd, namespace: nfd}
    spec:
      interval: 1h
      chart:
        spec: {chart: node-feature-discovery, sourceRef: {kind: HelmRepository, name: chart}}
  fix: {"name: chart}": "name: charts}"}

flux-missing-path:
  summary: A Kustomization's path is not in the repository.
  why: >-
    The path counts from the root of the source. It is an error when the Kustomization is itself deployed from
    that source. Otherwise another branch may have the path.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md
  command: validate .
  files:
    apps/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
  file: cluster/flux.yaml
  wrong: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: flux-system, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      path: ./cluster
      sourceRef: {kind: GitRepository, name: flux-system}
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: apps, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      path: ./aps
      sourceRef: {kind: GitRepository, name: flux-system}
  fix: {"./aps": "./apps"}

flux-repository-type:
  summary: A HelmRepository's URL does not suit its type.
  why: >-
    An oci URL needs type oci, and that type needs an oci URL.
  source: fluxcd/source-controller v1.9.1, docs/spec/v1/helmrepositories.md
  wrong: |
    apiVersion: source.toolkit.fluxcd.io/v1
    kind: HelmRepository
    metadata: {name: charts, namespace: nfd}
    spec: {url: 'oci://registry.example.com/charts'}
  fix: {"{url": "{type: oci, url"}

flux-values-from:
  summary: valuesFrom names a missing key, a misspelt ConfigMap, or an object in another namespace.
  why: >-
    Flux reads the key values.yaml, unless valuesKey names another, and only in the HelmRelease's namespace.
  source: fluxcd/helm-controller v1.6.3, docs/spec/v2/helmreleases.md
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: nfd, namespace: nfd}
    spec:
      interval: 1h
      chart:
        spec: {chart: node-feature-discovery, sourceRef: {kind: HelmRepository, name: charts}}
      valuesFrom: [{kind: ConfigMap, name: nfd}]
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: nfd, namespace: nfd}
    data: {values.yml: '{}'}
  fix: {"values.yml": "values.yaml"}

flux-unpinned-chart:
  summary: An accelerator chart has no version.
  why: >-
    The default is the newest version, so an upgrade can restart node software with no commit.
  source: fluxcd/helm-controller v1.6.3, docs/spec/v2/helmreleases.md
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: nfd, namespace: nfd}
    spec:
      interval: 1h
      chart:
        spec: {chart: node-feature-discovery, sourceRef: {kind: HelmRepository, name: charts}}
  fix: {"discovery,": "discovery, version: 0.19.0,"}

flux-crds-not-upgraded:
  summary: An operator's CRDs stay as first installed.
  why: >-
    upgrade.crds defaults to Skip, so a new operator meets old CRDs.
  source: fluxcd/helm-controller v1.6.3, docs/spec/v2/helmreleases.md
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: nfd, namespace: nfd}
    spec:
      interval: 1h
      chart:
        spec: {chart: node-feature-discovery, sourceRef: {kind: HelmRepository, name: charts}}
  fix: {"interval: 1h": "interval: 1h\n  upgrade: {crds: CreateReplace}"}

flux-release-name:
  summary: An accelerator chart has targetNamespace and no releaseName.
  why: >-
    The release's name then starts with the namespace, as do many of its objects' names.
  source: fluxcd/helm-controller v1.6.3, docs/spec/v2/helmreleases.md
  wrong: |
    apiVersion: helm.toolkit.fluxcd.io/v2
    kind: HelmRelease
    metadata: {name: nfd, namespace: nfd}
    spec:
      interval: 1h
      chart:
        spec: {chart: node-feature-discovery, sourceRef: {kind: HelmRepository, name: charts}}
      targetNamespace: nodes
  fix: {"nodes": "nodes\n  releaseName: nfd"}

flux-stray-file:
  summary: YAML under a Kustomization's path is not a manifest.
  why: >-
    Without a kustomization.yaml, Flux takes every YAML file at any depth, and one that it cannot decode fails the
    build.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md
  command: validate .
  files:
    apps/manifests/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
    apps/notes.yaml: |
      owner: vision
  file: flux.yaml
  wrong: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: apps, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      path: ./apps
      sourceRef: {kind: GitRepository, name: flux-system}
  fix: {"./apps": "./apps/manifests"}

flux-no-namespace:
  summary: A namespaced object ends up with no namespace.
  why: >-
    Unlike kubectl, Flux has no default namespace.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md
  command: validate .
  files:
    flux.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: apps, namespace: flux-system}
      spec:
        interval: 10m
        prune: true
        path: ./apps
        sourceRef: {kind: GitRepository, name: flux-system}
  file: apps/settings.yaml
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
  fix: {"name: settings": "name: settings, namespace: ml"}

flux-job:
  summary: Flux will rerun a Job, or fail to update it.
  why: >-
    A Job that has expired is made again, and one whose template changed is replaced only with force.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md
  command: validate .
  files:
    flux.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: apps, namespace: flux-system}
      spec:
        interval: 10m
        prune: true
        path: ./apps
        sourceRef: {kind: GitRepository, name: flux-system}
  file: apps/job.yaml
  wrong: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: train
      namespace: ml
    spec:
      ttlSecondsAfterFinished: 600
      template:
        spec:
          restartPolicy: Never
          containers: [{name: main, image: "example/train:1"}]
  fix: {"  ttlSecondsAfterFinished: 600\n": "", "  namespace: ml\n": "  namespace: ml\n  annotations: {kustomize.toolkit.fluxcd.io/force: enabled}\n"}

flux-unset-variable:
  summary: A manifest under postBuild uses a variable that nothing sets.
  why: Flux substitutes in every manifest, scripts included. An unset variable is emptied, and from 2.9 fails the build.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md and internal/features/features.go
  command: validate .
  files:
    flux.yaml: |
      apiVersion: kustomize.toolkit.fluxcd.io/v1
      kind: Kustomization
      metadata: {name: apps, namespace: flux-system}
      spec:
        interval: 10m
        prune: true
        path: ./apps
        sourceRef: {kind: GitRepository, name: flux-system}
        postBuild: {substitute: {REGION: eu}}
  file: apps/settings.yaml
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings, namespace: ml}
    data: {region: "${REGOIN}"}
  fix: {"REGOIN": "REGION"}
