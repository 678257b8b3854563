"""A GitOps repository: which files reach which cluster, and in what form."""
