yaml-syntax:
  summary: A file is not valid YAML.
  why: kubectl, kustomize and the GitOps controllers all stop at it.
  source: kubernetes-sigs/yaml
  wrong: "apiVersion: v1\nkind: Namespace\nmetadata:\n\tname: research\n"
  fix: {"\t": "  "}
repeated-key:
  summary: A map has the same key twice.
  why: kubectl keeps the last value and drops the first without a word. kustomize and Flux refuse the file, so there it is an error.
  source: kubernetes-sigs/yaml
  wrong: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: research
      name: staging
  fix: {"  name: staging\n": ""}
object-header:
  summary: A manifest lacks apiVersion or kind, or misspells one.
  why: Without both, kubectl and the GitOps controllers cannot tell what the object is, and refuse the file.
  source: kubectl 1.34
  wrong: |
    apiversion: v1
    kind: Namespace
    metadata: {name: research}
  fix: {apiversion: apiVersion}
unreadable-file:
  summary: A file in a folder cannot be opened, or is not UTF-8 or UTF-16 text.
  why: Nothing in it was checked. It is an error if the file holds a manifest, which kubectl could not read either.
  source: kubernetes-sigs/yaml
kustomize-build:
  summary: A kustomization has a patch with no object or no place to change, or holds an object twice.
  why: kustomize builds nothing, so nothing in the folder is applied. This check needs kustomize or kubectl on PATH.
  source: kubernetes-sigs/kustomize
  files:
    settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
  file: kustomization.yaml
  wrong: |
    resources: [settings.yaml]
    patches:
      - patch: |
          apiVersion: v1
          kind: ConfigMap
          metadata: {name: config, namespace: ml}
          data: {mode: fast}
  fix: {"name: config": "name: settings"}
kustomize-missing-file:
  summary: A kustomization names a file that does not exist, or a folder with no kustomization file.
  why: kustomize builds nothing. A path that Git ignores is let pass. It is a warning where a GitRepository includes another.
  source: kubernetes-sigs/kustomize
  files:
    settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
  file: kustomization.yaml
  wrong: |
    resources: [setings.yaml]
  fix: {"setings": "settings"}
kustomize-unknown-key:
  summary: A kustomization has a key that kustomize does not know.
  why: kustomize refuses the file.
  source: kubernetes-sigs/kustomize, api/types/kustomization.go
  files:
    settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
  file: kustomization.yaml
  wrong: |
    resource: [settings.yaml]
  fix: {"resource:": "resources:"}
kustomize-load-restriction:
  summary: A kustomization that Argo CD builds names a file outside its own folder.
  why: kustomize refuses such a file unless its load restrictor is off. Flux turns it off; Argo CD leaves it on by default.
  source: kubernetes-sigs/kustomize, api/internal/loader/loadrestrictions.go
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
    base/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
    base/kustomization.yaml: |
      resources: [settings.yaml]
  file: apps/kustomization.yaml
  wrong: |
    resources: [../base/settings.yaml]
  fix: {"/settings.yaml": ""}
kustomize-cycle:
  summary: A kustomization includes itself, directly or through others.
  why: kustomize builds nothing.
  source: kubernetes-sigs/kustomize
  command: validate .
  files:
    base/settings.yaml: |
      apiVersion: v1
      kind: ConfigMap
      metadata: {name: settings, namespace: ml}
    overlay/kustomization.yaml: |
      resources: [../base]
  file: base/kustomization.yaml
  wrong: |
    resources: [settings.yaml, ../overlay]
  fix: {", ../overlay": ""}
