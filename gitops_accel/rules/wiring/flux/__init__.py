"""Rules for Flux Kustomizations, HelmReleases and sources, and for what they deploy."""
