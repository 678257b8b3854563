- id: gitops-accel-validate
  name: gitops-accel validate
  description: "Check that manifests will apply and run. To check them against a cluster: args: [--spec, cluster.yaml]"
  entry: gitops-accel validate --changed
  language: python
  types_or: [yaml, json]
  # One process sees all the files, so that rules can relate them.
  require_serial: true
  # A commit that only deletes files passes none.
  always_run: true

- id: gitops-accel-generate-check
  name: gitops-accel generate --check
  description: "Check that a generated tree matches its spec. With no clusters in .gitops-accel.yaml: args: [SPEC, -o, DIR]"
  entry: gitops-accel generate --check
  language: python
  pass_filenames: false
  # Deleting a generated file makes the tree stale too, and pre-commit does not count deleted files.
  always_run: true
