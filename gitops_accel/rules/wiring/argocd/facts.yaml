# From argoproj/argo-cd v3.5.1 unless stated.
# docs/user-guide/sync-waves.md
hooks: [PreSync, Sync, PostSync, SyncFail, Skip, PreDelete, PostDelete]
deletePolicies: [BeforeHookCreation, HookSucceeded, HookFailed]
# docs/user-guide/sync-options.md and controller/sync.go. A value that restates the default is harmless, and is listed.
syncOptions:
  ApplyOutOfSyncOnly: &switch ["true", "false"]
  ClientSideApplyMigration: *switch
  CreateNamespace: *switch
  Delete: &guard ["true", "false", confirm]
  FailOnSharedResource: *switch
  Force: *switch
  Prune: *guard
  PruneLast: *switch
  PrunePropagationPolicy: [foreground, background, orphan]
  Replace: *switch
  RespectIgnoreDifferences: *switch
  ServerSideApply: *switch
  SkipDryRunOnMissingResource: *switch
  Validate: *switch

# The first vX.Y.0 tag whose CRD, under manifests/crds, has the field. `source` is each of an Application's sources.
since:
  Application:
    ignoreDifferences[].managedFieldsManagers: "2.3"
    sourceHydrator: "2.14"
    sources: "2.6"
    syncPolicy.automated.enabled: "3.1"
    syncPolicy.managedNamespaceMetadata: "2.6"
    syncPolicy.retry.refresh: "3.2"
  source:
    helm.apiVersions: "2.13"
    helm.ignoreMissingValueFiles: "2.3"
    helm.kubeVersion: "2.13"
    helm.namespace: "2.13"
    helm.passCredentials: "2.2"
    helm.skipCrds: "2.3"
    helm.skipSchemaValidation: "2.14"
    helm.skipTests: "2.14"
    helm.valuesObject: "2.8"
    kustomize.apiVersions: "2.13"
    kustomize.commonAnnotationsEnvsubst: "2.7"
    kustomize.components: "2.10"
    kustomize.ignoreMissingComponents: "3.0"
    kustomize.kubeVersion: "2.13"
    kustomize.labelIncludeTemplates: "3.0"
    kustomize.labelWithoutSelector: "2.11"
    kustomize.namespace: "2.7"
    kustomize.patches: "2.9"
    kustomize.replicas: "2.7"
    name: "2.14"
    plugin.parameters: "2.6"
    tagPrefix: "3.5"
  AppProject:
    clusterResourceBlacklist[].name: "3.3"
    clusterResourceWhitelist[].name: "3.3"
    destinationServiceAccounts: "2.13"
    permitOnlyProjectScopedClusters: "2.5"
    sourceIntegrity: "3.5"
    sourceNamespaces: "2.5"
    syncWindows[].andOperator: "3.0"
    syncWindows[].description: "3.1"
    syncWindows[].syncOverrun: "3.5"
    syncWindows[].timeZone: "2.2"
  # The first whose docs/user-guide/sync-options.md has it under syncPolicy.syncOptions.
  applicationOptions: {SkipDryRunOnMissingResource: "3.1", Prune: "3.4"}
  # docs/user-guide/oci.md
  ociSource: "3.1"

# What `helm template --include-crds` gives with default values, at the version noted. A vendor's own list of kinds
# also has those that a value turns on, so it cannot say what a project must allow.
# `namespaces`: each other namespace that it writes to, and the value that moves it. `hooks`: it has sync-time hooks.
charts:
  cert-manager: # v1.21.1
    kinds: [&role rbac.authorization.k8s.io/ClusterRole, &binding rbac.authorization.k8s.io/ClusterRoleBinding,
      &mutating admissionregistration.k8s.io/MutatingWebhookConfiguration,
      &validating admissionregistration.k8s.io/ValidatingWebhookConfiguration]
    namespaces: {kube-system: global.leaderElection.namespace}
    hooks: true
  gpu-operator: # NVIDIA/gpu-operator, deployments/gpu-operator
    kinds: [*role, *binding, &crd apiextensions.k8s.io/CustomResourceDefinition, nvidia.com/ClusterPolicy]
    hooks: true
  gpu-operator-charts: {kinds: [*role, *binding, *crd], hooks: true} # v1.5.1
  hami: {kinds: [*role, *binding, *mutating], hooks: true} # 2.10.0
  intel-device-plugins-operator: {kinds: [*role, *binding, *crd, *mutating, *validating]} # 0.36.0
  ipu-operator: {kinds: [*role, *binding, *crd, *mutating, *validating]} # 1.2.0
  kueue: # 0.19.2
    kinds: [*role, *binding, *crd, apiregistration.k8s.io/APIService]
    namespaces: {kube-system: null}
    largeCrd: {name: workloads.kueue.x-k8s.io, since: "0.19"}
  node-feature-discovery: {kinds: [*role, *binding, *crd]} # 0.19.0
  nvidia-device-plugin: {kinds: [*role, *binding], since: "0.20"} # 0.20.0
  volcano: {kinds: [*role, *binding, *crd, *mutating, *validating], hooks: true} # 1.15.0
