argocd-source:
  summary: An Application's source is ignored, incomplete, or names two tools.
  why: >-
    With `sources`, Argo CD ignores `source`. A source needs a path, a chart or a ref, a chart needs targetRevision,
    and only one of helm, kustomize, directory and plugin may be set.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/multiple_sources.md, util/argo/argo.go and pkg/apis/application/v1alpha1/types.go
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu}
      sources: [{repoURL: "https://git.example.com/lab.git", path: queues}]
  fix: {"  source: {repoURL: \"https://git.example.com/lab.git\", path: gpu}\n": ""}

argocd-values-ref:
  summary: A values file names a ref that no Git source has.
  why: >-
    `$name/` at the start of a values file means the root of the source with `ref: name`. That source cannot be a
    chart.
  source: argoproj/argo-cd v3.5.1, reposerver/repository/repository.go
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      sources:
        - {repoURL: "https://charts.example.com", chart: trainer, targetRevision: 1.0.0, helm: {valueFiles: [$value/values.yaml]}}
        - {repoURL: "https://git.example.com/lab.git", ref: values, path: gpu}
  fix: {"$value/": "$values/"}

argocd-oci-chart:
  summary: A source has both an oci:// address and a chart.
  why: >-
    With `chart`, the address has no scheme. With oci://, from Argo CD 3.1, the address is the whole artifact and
    `chart` is not added to it.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/helm.md and oci.md
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "oci://registry.example.com/charts", chart: trainer, targetRevision: 1.0.0}
  fix: {"oci://": ""}

argocd-destination:
  summary: A destination has both server and name, or neither.
  why: >-
    Argo CD marks such an Application invalid and never syncs it. The CRD accepts it.
  source: argoproj/argo-cd v3.5.1, util/argo/argo.go
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu}
  fix: {"{namespace:": "{name: in-cluster, namespace:"}

argocd-missing-path:
  summary: A source's path is not in this repository.
  why: >-
    The path starts at the repository's root. It is a warning because Argo CD may read another branch; a source pinned
    to a tag or a commit is not checked.
  source: argoproj/argo-cd v3.5.1, reposerver/repository/repository.go
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      sources:
        - {repoURL: "https://git.example.com/lab.git", path: gpu}
        - {repoURL: "https://git.example.com/lab.git", path: queue}
  fix: {"path: queue": "path: queues"}
  files:
    gpu/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
    queues/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: queues

argocd-missing-values:
  summary: A file in valueFiles is not in this repository.
  why: >-
    Helm fails on it, unless ignoreMissingValueFiles is set. After `$ref/` the path starts at the repository's root,
    whatever that source's own path.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/multiple_sources.md
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      sources:
        - {repoURL: "https://charts.example.com", chart: trainer, targetRevision: 1.0.0, helm: {valueFiles: [$values/trainer.yaml]}}
        - {repoURL: "https://git.example.com/lab.git", ref: values, path: gpu}
  fix: {"$values/": "$values/gpu/"}
  files:
    gpu/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
    gpu/trainer.yaml: |
      replicas: 1

argocd-directory:
  summary: A source's directory setting turns kustomize or Helm off.
  why: >-
    With `directory`, Argo CD reads plain files, and takes kustomization.yaml, patches and templates for manifests.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/directory.md
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu, directory: {recurse: true}}
  fix: {", directory: {recurse: true}": ""}
  files:
    gpu/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
    gpu/kustomization.yaml: |
      resources: [settings.yaml]

argocd-no-recurse:
  summary: Manifests in subfolders are not deployed.
  why: >-
    Argo CD reads only the top of a plain folder. It is a warning where that leaves the Application empty, and
    otherwise a note.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/directory.md
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu}
  fix: {"path: gpu": "path: gpu, directory: {recurse: true}"}
  files:
    gpu/config/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings

argocd-stray-file:
  summary: Argo CD takes a file for a manifest that is none.
  why: >-
    In a plain folder it skips YAML that has no kind, unless the text has all of `apiVersion:`, `kind:` and
    `metadata:`, even in a comment: then the whole Application fails. JSON, and config with a kind, are never skipped.
  source: argoproj/argo-cd v3.5.1, reposerver/repository/repository.go
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu}
  fix: {"path: gpu": "path: gpu, directory: {exclude: values.yaml}"}
  files:
    gpu/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
    gpu/values.yaml: |
      extraObjects:
        - {apiVersion: v1, kind: ConfigMap, metadata: {name: extra}}

argocd-project-forbids:
  summary: An AppProject does not permit what its Application deploys.
  why: >-
    The repository, the cluster, each namespace and each kind must be permitted. A project with no
    clusterResourceWhitelist permits no cluster-scoped kind. It is a warning where a Secret or a global project may
    add the permission, or a chart's values may leave the object out.
  source: argoproj/argo-cd v3.5.1, pkg/apis/application/v1alpha1/app_project_types.go
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: platform
      destination: {name: in-cluster, namespace: training}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu}
    ---
    apiVersion: argoproj.io/v1alpha1
    kind: AppProject
    metadata: {name: platform}
    spec:
      sourceRepos: ["*"]
      destinations: [{server: "*", namespace: gpu}]
  fix: {"namespace: training": "namespace: gpu"}

argocd-unknown-project:
  summary: An Application's project is nearly the name of one that is here.
  why: >-
    An Application whose project does not exist never syncs. A project that is simply absent from the files is not
    reported.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/projects.md
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: platfrom
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu}
    ---
    apiVersion: argoproj.io/v1alpha1
    kind: AppProject
    metadata: {name: platform}
    spec:
      sourceRepos: ["*"]
      destinations: [{server: "*", namespace: gpu}]
  fix: {"platfrom": "platform"}

argocd-sync-wave:
  summary: A sync wave is not a quoted integer.
  why: >-
    Argo CD ignores a wave that it cannot parse, so the object goes in wave 0.
  source: argoproj/argo-cd v3.5.1, gitops-engine/pkg/sync/syncwaves/waves.go
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      annotations: {argocd.argoproj.io/sync-wave: "1.5"}
  fix: {"1.5": "2"}

argocd-hook:
  summary: A hook or its delete policy has an unknown name.
  why: >-
    Argo CD ignores names that it does not know, and letter case counts. An object with only an unknown hook belongs
    to no phase.
  source: argoproj/argo-cd v3.5.1, gitops-engine/pkg/sync/hook/hook.go
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      annotations: {argocd.argoproj.io/hook: Postsync}
  fix: {"Postsync": "PostSync"}

argocd-annotation:
  summary: A sync annotation is misspelt, or is where Argo CD does not read it.
  why: >-
    Waves, hooks and sync options are read from the object's own annotations, not from its labels or its pod template.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/sync-waves.md
  wrong: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      annotations: {argocd.argoproj.io/syncwave: "1"}
  fix: {"syncwave": "sync-wave"}

argocd-sync-option:
  summary: A sync option is unknown or malformed.
  why: >-
    Options are free text that must match exactly. Argo CD ignores any other.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/sync-options.md and controller/sync.go
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu}
      syncPolicy: {syncOptions: [CreateNameSpace=true]}
  fix: {"NameSpace": "Namespace"}

argocd-namespace-metadata:
  summary: managedNamespaceMetadata is set without CreateNamespace=true.
  why: >-
    The namespace then gets none of the labels, such as the Pod Security level that a driver needs.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/sync-options.md
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu}
      syncPolicy:
        managedNamespaceMetadata: {labels: {team: ml}}
        syncOptions: []
  fix: {"[]": "[CreateNamespace=true]"}

argocd-large-object:
  summary: A CRD or a ConfigMap is too large for client-side apply.
  why: >-
    Client-side apply copies the object into an annotation, and annotations hold 262144 bytes.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/sync-options.md
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://charts.example.com", chart: kueue, targetRevision: 0.19.2}
      syncPolicy: {syncOptions: []}
  fix: {"[]": "[ServerSideApply=true]"}

argocd-helm-hooks:
  summary: An Application has an Argo CD hook beside a chart with Helm hooks.
  why: >-
    Argo CD's manual says that any Argo CD hook makes it ignore all Helm hooks. The code of 3.5 decides this for each
    object, so it is only a note.
  source: argoproj/argo-cd v3.5.1, docs/user-guide/helm.md and gitops-engine/pkg/sync/hook/hook.go
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      sources:
        - {repoURL: "https://charts.example.com", chart: volcano, targetRevision: 1.15.0}
        - {repoURL: "https://git.example.com/lab.git", path: gpu}
  fix: {"    - {repoURL: \"https://git.example.com/lab.git\", path: gpu}\n": ""}
  files:
    gpu/test.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings
        annotations: {argocd.argoproj.io/hook: PostSync}

argocd-child-waves:
  summary: Sync waves do not wait for child Applications.
  why: >-
    Argo CD has no health check for an Application, so waves order only their creation. It is a warning where
    argocd-cm is in the files and lacks the check, and otherwise a note.
  source: argoproj/argo-cd v3.5.1, docs/operator-manual/health.md
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: root}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: apps}
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: argocd-cm
    data:
      admin.enabled: "false"
  fix: {"admin.enabled: \"false\"": "resource.customizations.health.argoproj.io_Application: return obj.status.health"}
  files:
    apps/gpu.yaml: |
      apiVersion: argoproj.io/v1alpha1
      kind: Application
      metadata: {name: gpu, annotations: {argocd.argoproj.io/sync-wave: "-1"}}
      spec:
        project: default
        destination: {name: in-cluster, namespace: gpu}
        source: {repoURL: "https://charts.example.com", chart: driver, targetRevision: 1.0.0}
    apps/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata:
        name: settings

argocd-too-new:
  summary: A field or a sync option is newer than the Argo CD release.
  why: >-
    The older CRD drops or refuses the field, and the older controller ignores the option. The release is the spec's
    delivery.version, or the image tag of the application controller in the files.
  source: argoproj/argo-cd v3.5.1, manifests/crds and docs/user-guide/sync-options.md, and the same at each earlier vX.Y.0 tag
  wrong: |
    apiVersion: argoproj.io/v1alpha1
    kind: Application
    metadata: {name: gpu}
    spec:
      project: default
      destination: {name: in-cluster, namespace: gpu}
      source: {repoURL: "https://git.example.com/lab.git", path: gpu}
      syncPolicy: {automated: {enabled: false}}
    ---
    apiVersion: v1
    kind: Pod
    metadata: {name: argocd-application-controller}
    spec:
      containers: [{name: controller, image: "quay.io/argoproj/argocd:v2.14.0"}]
  fix: {"v2.14.0": "v3.1.0"}
