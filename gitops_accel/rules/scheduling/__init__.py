"""Whether workloads will run on the cluster model."""
