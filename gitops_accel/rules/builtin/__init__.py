"""Built-in kinds: whether a Kubernetes version serves them, and whether it can decode them."""
