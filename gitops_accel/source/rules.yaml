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
