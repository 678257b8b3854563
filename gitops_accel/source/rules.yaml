yaml-syntax:
  summary: A file is not valid YAML.
  why: kubectl, kustomize and the GitOps controllers all stop at it.
  source: kubernetes-sigs/yaml
  wrong: "apiVersion: v1\nkind: Namespace\nmetadata:\n\tname: research\n"
  fix: {"\t": "  "}
repeated-key:
  summary: A map has the same key twice.
  why: kubectl keeps the last value and drops the first without a word.
  source: kubernetes-sigs/yaml
  wrong: |
    apiVersion: v1
    kind: Namespace
    metadata:
      name: research
      name: staging
  fix: {"  name: staging\n": ""}
