delivery-version:
  summary: The Flux or Argo CD release does not suit the Kubernetes version.
  why: >-
    The tree uses the API versions and fields of one release. Flux refuses to install on a Kubernetes older than it
    supports, and Argo CD is tested on a few versions only. Flux v1 cannot read the tree at all, which is an error.
  source: fluxcd/flux2 v2.9.4, cmd/flux/check.go; argoproj/argo-cd v3.5.1, docs/operator-manual/tested-kubernetes-versions.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.30"
    delivery: {tool: flux, version: "2.9", repoURL: "https://git.example.com/lab.git", path: lab}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 1, devices: 1}
  fix: {'"2.9"': '"2.5"'}

delivery-repo-url:
  summary: The delivery tool cannot clone repoURL, or repoURL holds a password.
  why: >-
    A GitRepository's URL must start with http://, https:// or ssh://, so the API server refuses the user@host:path
    form that Git hosts offer. Argo CD takes that form too. A password in the URL would be committed with the tree.
  source: fluxcd/source-controller v1.9.1, the GitRepository CRD
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: flux, repoURL: "git@git.example.com:lab.git", secretName: git, path: lab}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 1, devices: 1}
  fix: {"git@git.example.com:lab.git": "ssh://git@git.example.com/lab.git"}

delivery-git-secret:
  summary: Flux needs a key to clone over SSH, and the spec names no Secret.
  why: The GitRepository then refers to a Secret named after the cluster, which must be made before the first sync.
  source: fluxcd/source-controller v1.9.1, the GitRepository CRD (secretRef)
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: flux, repoURL: "ssh://git@git.example.com/lab.git", path: lab}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 1, devices: 1}
  fix: {"path: lab": "path: lab, secretName: flux-system"}

delivery-revision:
  summary: Flux will take HEAD or a short commit hash for a branch.
  why: A GitRepository states whether its revision is a branch, a tag or a commit. Only a whole hash is taken for a commit.
  source: fluxcd/source-controller v1.9.1, the GitRepository CRD (ref)
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: flux, repoURL: "https://git.example.com/lab.git", revision: HEAD, path: lab}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: 1, devices: 1}
  fix: {"HEAD": "main"}

argocd-manual-patch:
  summary: A chart needs a patch that Argo CD cannot make.
  why: >-
    Flux and Helm pass a chart's output through a post-renderer; an Application has none. `generate` reports this, puts
    the command in the tree's README, and tells Argo CD to leave the patched fields alone.
  source: argoproj/argo-cd v3.5.1, the Application CRD and docs/user-guide/sync-options.md
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: argocd, repoURL: "https://git.example.com/fleet.git", path: out}
    pools:
      train: {nodes: 2, accelerator: nvidia, model: NVIDIA-L4, devices: 8}
    addons:
      cert-manager:
        install: true
        patches: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: cert-manager, annotations: {team: ml}}}]
  fix:
    "patches: [{apiVersion: apps/v1, kind: Deployment, metadata: {name: cert-manager, annotations: {team: ml}}}]": "values: {deploymentAnnotations: {team: ml}}"

output-file-foreign:
  summary: The output folder has someone else's file where the tree needs one.
  why: Only files in the folder's lock file are replaced. `--force` overwrites the file.
  source: docs/delivery.md

output-file-edited:
  summary: A generated file was edited by hand.
  why: Generating would lose the edit. Move it into the spec's `values` or `patches`, then pass `--force`.
  source: docs/delivery.md

output-lock-unreadable:
  summary: The output folder's lock file is corrupt, or names a path outside the tree.
  why: Without it, nobody's files can be told from ours. `--force` writes the tree and a new lock, and removes nothing.
  source: docs/delivery.md

output-path-blocked:
  summary: A link, or the wrong kind of file, is where the tree needs a file or a folder.
  why: Writing through a link could change files outside the output folder. `--force` does not override this.
  source: docs/delivery.md

output-holds-flux-system:
  summary: The output folder holds Flux's own flux-system folder.
  why: >-
    Flux applies all that is in a folder until the folder has a kustomization.yaml. The tree's lists only bootstrap/, so
    Flux would prune itself. `--force` does not override this.
  source: fluxcd/kustomize-controller v1.9.4, docs/spec/v1/kustomizations.md

tests-on-empty-pool:
  summary: Tests are synced for a pool that scales to zero or has no nodes.
  why: >-
    A test's pod asks for a device, so an autoscaler starts a node for it after each change. Without any node it stays
    Pending until its deadline. The sync does not wait in either case. Setting `tests` to any value ends this note.
  source: The generated test workloads, which request a device and select the pool
  wrong: |
    gitopsAccel: v1
    name: lab
    kubernetes: "1.34"
    delivery: {tool: helm}
    pools:
      gpu: {accelerator: nvidia, model: NVIDIA-L4, nodes: {min: 0, max: 4}, devices: 1}
  fix: {"devices: 1": "devices: 1, tests: on-demand"}
