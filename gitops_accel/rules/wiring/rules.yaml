two-owners:
  summary: Two Kustomizations or Applications apply one object to one cluster.
  why: >-
    Each overwrites the other's version, and removing it from either may delete it.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md; argoproj/argo-cd v3.5.1, docs/user-guide/sync-options.md
  command: validate .
  files:
    apps/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
    more/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
  file: cluster/flux.yaml
  wrong: |
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: apps, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      path: ./apps
      sourceRef: {kind: GitRepository, name: flux-system}
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: more, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      path: ./more
      sourceRef: {kind: GitRepository, name: flux-system}
    ---
    apiVersion: kustomize.toolkit.fluxcd.io/v1
    kind: Kustomization
    metadata: {name: flux-system, namespace: flux-system}
    spec:
      interval: 10m
      prune: true
      path: ./cluster
      sourceRef: {kind: GitRepository, name: flux-system}
  fix: {"---\napiVersion: kustomize.toolkit.fluxcd.io/v1\nkind: Kustomization\nmetadata: {name: more, namespace: flux-system}\nspec:\n  interval: 10m\n  prune: true\n  path: ./more\n  sourceRef: {kind: GitRepository, name: flux-system}\n": ""}

unguarded-node:
  summary: Flux or Argo CD applies a Node that it may prune or overwrite.
  why: >-
    Removing the file would delete the Node from the cluster, and not only its labels.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md; argoproj/argo-cd v3.5.1, docs/user-guide/sync-options.md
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
  file: apps/node.yaml
  wrong: |
    apiVersion: v1
    kind: Node
    metadata:
      name: gpu-1
      labels: {pool: train}
  fix: {"  name: gpu-1\n": "  name: gpu-1\n  annotations: {kustomize.toolkit.fluxcd.io/prune: disabled, kustomize.toolkit.fluxcd.io/ssa: merge}\n"}

argocd-resource-before-crd:
  summary: Argo CD syncs a custom resource before its CRD exists.
  why: >-
    One unknown kind fails the dry run, and then nothing in the Application is applied. If that Application also holds the
    one that brings the CRD, or has the CRD in a later wave, the CRD never arrives.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/sync-options.md and docs/user-guide/sync-waves.md
  command: validate .
  files:
    application.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: apps, namespace: argocd}
      spec:
        project: default
        source: {repoURL: "https://git.example.com/fleet.git", targetRevision: main, path: apps}
        destination: {server: "https://kubernetes.default.svc", namespace: ml}
    apps/trainer.yaml: |
      apiVersion: example.com/v1
      kind: Trainer
      metadata: {name: bert, namespace: ml}
  file: apps/crd.yaml
  wrong: |
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata:
      name: trainers.example.com
      annotations: {argocd.argoproj.io/sync-wave: "1"}
    spec:
      group: example.com
      scope: Namespaced
      names: {kind: Trainer, plural: trainers}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
  fix: {"\"1\"": "\"-1\""}
