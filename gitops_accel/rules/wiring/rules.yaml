two-owners:
  summary: Two Kustomizations or Applications apply one object to one cluster.
  why: >-
    Each overwrites the other's version, and removing it from either may delete it.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md; argoproj/argo-cd v3.5.1, docs/user-guide/sync-options.md

unguarded-node:
  summary: Flux or Argo CD applies a Node that it may prune or overwrite.
  why: >-
    Removing the file would delete the Node from the cluster, and not only its labels.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md; argoproj/argo-cd v3.5.1, docs/user-guide/sync-options.md

argocd-resource-before-crd:
  summary: Argo CD syncs a custom resource before its CRD exists.
  why: >-
    One unknown kind fails the dry run, and then nothing in the Application is applied. If that Application also holds the
    one that brings the CRD, or has the CRD in a later wave, the CRD never arrives.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/sync-options.md and docs/user-guide/sync-waves.md
