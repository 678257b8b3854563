"""Finding files, and reading and writing YAML as Kubernetes does."""
